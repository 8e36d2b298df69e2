import type { Metadata } from "../metadata/types.ts";
import type { Recipe } from "../recipe/schema.ts";
import { isoText } from "../values/reading.ts";
import { DAY_MS } from "../values/time-units.ts";
import { csvOf, drawing, padded } from "./drawing.ts";

const CONTRACTS = 4000;
const FIRST_DAY = Date.UTC(2024, 0, 1);

const ENTITIES = ["Roads Agency", "Water Board", "Schools Office", "Health Fund", "Housing Institute", "Parks Service"];
const SECTORS = ["Transport", "Water", "Education", "Health", "Housing", "Environment"];
const WORKS = ["Maintenance", "Construction", "Design study", "Equipment", "Training"];
const EVENTS = ["Signing", "Amendment", "Settlement"];
const PROCESSES = ["Public tender", "Direct award", "Short list", "Minimum amount"];
const TYPOLOGIES = ["Works", "Services", "Supply", "Consultancy"];

export const CONTRACTS_METADATA: Metadata = {
  kind: "sample",
  title: "Public contracts (made up)",
  source: "An invented audit office",
  created: "2024-01-15",
  updated: "2025-01-06",
};

export const CONTRACTS_RECIPE: Recipe = {
  version: 1,
  columns: [
    { name: "event", allowed: EVENTS },
    { name: "record_type", allowed: ["Contract", "Agreement"] },
    { name: "contract_id", pattern: "^CT-\\d{4}-\\d{5}$" },
    { name: "contractor_id", type: "text", pattern: "^\\d{9}$" },
    { name: "project_id", pattern: "^PR-\\d{3}$" },
    { name: "project_sector", allowed: SECTORS },
    { name: "project_value", type: "number", min: 0 },
    { name: "project_executed_value", type: "number", min: 0 },
    { name: "signing_date", type: "date" },
    { name: "start_date", type: "date" },
    { name: "estimated_period", type: "integer", min: 1 },
    { name: "contract_value", type: "number", min: 0 },
    { name: "hiring_process", allowed: PROCESSES },
    { name: "typology", allowed: TYPOLOGIES },
    { name: "inspector_type", allowed: ["Internal", "External"] },
    { name: "inspector_contract_id", appliesWhen: { column: "inspector_type", in: ["External"] } },
  ],
  contexts: [
    { name: "General" },
    {
      name: "Follow the money",
      defaultWeight: 0.2,
      weights: { contractor_id: 1, contract_value: 1, budget_record: 1 },
    },
  ],
};

/** A year of made-up contracts. One entity reports badly, and some values are typed where a code or a number belongs. */
export function contractsCsv(): string {
  const { random, below, oneOf } = drawing(24);
  const sometimes = (share: number, odd: string, usual: string | number): string | number =>
    random() < share ? odd : usual;

  const rows = Array.from({ length: CONTRACTS }, (_, at) => {
    const [project, contractor, inspector] = [below(180), below(600), below(45)];
    const entity = project % ENTITIES.length;
    const careless = entity === 4 ? 0.7 : 0.04;
    const signed = FIRST_DAY + Math.floor((366 * at) / CONTRACTS) * DAY_MS;
    const projectValue = 50_000 * (8 + ((37 * project) % 90));
    const inspected = (value: string | number): string | number => (isInspected ? value : "");
    const isInspected = random() > careless;
    const isExternal = inspector % 3 === 0;
    return {
      controlled_entity: ENTITIES[entity]!,
      event: random() < 0.8 ? EVENTS[0]! : oneOf(EVENTS),
      record_type: sometimes(0.1, "Agreement", "Contract"),
      contract_id: `CT-2024-${padded(at + 1, 5)}`,
      contractor_id: sometimes(
        0.02,
        "",
        sometimes(0.01, `900.${padded(contractor, 3)}-1`, 900_000_000 + 1013 * contractor),
      ),
      contractor_name: `Sample Contractor ${padded(contractor, 3)}`,
      project_id: `PR-${padded(project, 3)}`,
      project_name: `${SECTORS[entity]} programme ${1 + Math.floor(project / ENTITIES.length)}`,
      project_sector: sometimes(0.03, "", SECTORS[entity]!),
      project_value: projectValue,
      project_executed_value: sometimes(0.18, "", Math.round((projectValue * (at + 1)) / CONTRACTS)),
      objective: sometimes(0.01, "N/A", `${oneOf(WORKS)} in district ${1 + below(20)}`),
      signing_date: isoText(signed, false),
      start_date: sometimes(
        careless / 2,
        "",
        sometimes(0.006, "on signing", isoText(signed + below(30) * DAY_MS, false)),
      ),
      estimated_period: sometimes(0.012, "until completion", 30 * (1 + below(12))),
      contract_value: sometimes(0.015, "", sometimes(0.004, "see annex", 100 * (20 + below(1800)))),
      hiring_process: sometimes(0.02, "direct", oneOf(PROCESSES)),
      typology: oneOf(TYPOLOGIES),
      inspector_id: inspected(`IN-${padded(inspector, 2)}`),
      inspector_name: inspected(`Inspection Unit ${padded(inspector, 2)}`),
      inspector_type: inspected(isExternal ? "External" : "Internal"),
      inspector_contract_id: inspected(isExternal ? sometimes(0.25, "", `CT-2023-${padded(700 + inspector, 5)}`) : ""),
      budget_availability: sometimes(careless / 3, "", `BA-${padded(1 + below(9000), 4)}`),
      budget_record: sometimes(careless / 2, "", `BR-${padded(at + 1, 5)}`),
    };
  });
  return csvOf(rows);
}
