import { messageOf } from "../../core/errors.ts";
import { asFrictionless, withoutSchema, withSchema } from "../../core/metadata/frictionless.ts";
import { areSiblings } from "../../core/metadata/pairing.ts";
import { combinedMetadata, type MetadataSources, typedOver, withoutCopiedItems } from "../../core/metadata/sources.ts";
import { type Metadata, METADATA_KINDS, type MetadataItems } from "../../core/metadata/types.ts";
import { listed } from "../../core/wording.ts";
import { downloadJson } from "../export/destinations.ts";
import { baseName } from "../export/rows.ts";
import { showFile } from "../open-files.ts";
import { fileColumnNames, type Message, type MetadataFile, type Pairing } from "../session/types.ts";
import { storeTypedItems } from "../storage/metadata.ts";
import { activeFile, fileById, getState, type OpenFile, setState, showMessage } from "../store.ts";
import { addMetadataFiles, chosenMetadata, matchOf, namedPairing } from "./metadata-files.ts";
import { enqueue } from "./opening.ts";
import { pickFiles } from "./pick-files.ts";

/** Declared columns change how a file is read, so it is then read again. */
function setSources(file: OpenFile, change: MetadataSources): void {
  const metadataSources = { ...file.metadataSources, ...change };
  const { typed } = metadataSources;
  const metadata = combinedMetadata(metadataSources);
  file.session.update({ metadataSources, metadata });
  if (metadata?.columns !== file.metadata?.columns) enqueue([{ source: file.source, replaces: file.session }]);
  if (typed !== file.metadataSources?.typed && !storeTypedItems(file.source.name, file.detectedNames, typed) && typed)
    showMessage({
      tone: "error",
      text: "This browser's storage is full or blocked, so a reload would lose the metadata. Save it as a file from its form.",
    });
}

/** Gives a file another metadata file, or none, and swaps their schemas in its recipe. Says what it did. */
function pair(file: OpenFile, pairing: Pairing | undefined, change?: MetadataSources): Message {
  const { source, session, metadataSources = {} } = file;
  const name = pairing?.metadataFile.file.name;
  let fromFile: Metadata | undefined;
  try {
    fromFile = pairing?.metadataFile.read(source.name);
  } catch (error) {
    return { tone: "error", title: `${name} could not be used`, text: messageOf(error) };
  }
  const { request } = session.draft;
  const columns = fileColumnNames(file.result.description);
  const table = { name: source.name, columns };
  const bare = withoutSchema(request.recipe, metadataSources.fromFile, table);
  const { recipe } = withSchema(bare, fromFile, table, "schema");
  if (recipe !== request.recipe) session.edit(() => ({ ...request, recipe }));
  const typed = withoutCopiedItems(metadataSources);
  session.update({ pairing });
  setState(({ waitingMetadata }) => ({
    waitingMetadata: waitingMetadata.filter((each) => each !== pairing?.metadataFile),
  }));
  setSources(file, { fromFile, typed, ...change });
  const text = [
    fromFile
      ? `${name}, a ${METADATA_KINDS[fromFile.kind]}, now describes ${source.name}.`
      : `${file.pairing?.metadataFile.file.name} no longer describes ${source.name}.`,
    recipe !== bare && "Its schema is in the recipe.",
    typed && "What you typed is kept.",
  ];
  return { tone: "info", text: text.filter(Boolean).join(" ") };
}

function showAll(messages: readonly Message[], actions: Message["actions"] = []): void {
  const failure = messages.find(({ tone }) => tone === "error");
  const text = messages.map((message) => message.text).join(" ");
  if (messages.length > 0) showMessage({ ...(failure ?? { tone: "info", text }), actions });
}

/** The user's own choices, by the id of the file. */
export function chooseMetadata(choices: ReadonlyMap<number, MetadataFile | undefined>): void {
  const changed = getState().files.filter(
    ({ id, pairing }) => choices.has(id) && choices.get(id) !== pairing?.metadataFile,
  );
  showAll(
    changed.map((file) => {
      const metadataFile = choices.get(file.id);
      return pair(file, metadataFile && { metadataFile, isGuess: false });
    }),
  );
  setState({ tab: "scorecard" });
}

/** Metadata that was dropped without data goes to the files that it names. It replaces no other by a guess. */
export function placeMetadata(dropped: readonly MetadataFile[], actions: Message["actions"] = []): void {
  addMetadataFiles(dropped);
  const [{ files }, active] = [getState(), activeFile()];
  const pairings = new Map<OpenFile, Pairing>();
  for (const file of files) {
    const held = file.pairing ? [file.pairing.metadataFile] : [];
    const best = namedPairing(file.source.name, [...dropped, ...held]);
    if (best && dropped.includes(best.metadataFile)) pairings.set(file, best);
  }
  let left = dropped.filter((each) => ![...pairings.values()].some(({ metadataFile }) => metadataFile === each));
  const isFree = active && !pairings.has(active) && !active.pairing && !active.metadataSources?.own?.link;
  const guess = isFree && left.find(({ file }) => !areSiblings(file.name, active.source.name));
  if (guess) pairings.set(active, { metadataFile: guess, isGuess: true });
  left = left.filter((each) => each !== guess);
  setState({ waitingMetadata: [...left, ...getState().waitingMetadata] });

  const messages = [...pairings].map(([file, pairing]) => {
    showFile(file.id);
    setState({ tab: "scorecard" });
    return pair(file, pairing);
  });
  const names = listed(left.map(({ file }) => file.name));
  if (left.length > 0)
    messages.push({
      tone: "info",
      text: `${names} ${left.length > 1 ? "are" : "is"} metadata. It applies to the file you open next.`,
    });
  const useHere = active &&
    left.length === 1 && {
      label: `Use it for ${active.source.name}`,
      run: () => chooseMetadata(new Map([[active.id, left[0]]])),
    };
  showAll(messages, useHere ? [useHere, ...actions] : actions);
}

/** Takes back each guess whose metadata turns out to name one of these files. */
export function withdrawGuesses(sources: readonly File[]): void {
  const isWrong = ({ pairing }: OpenFile): boolean =>
    pairing?.isGuess === true && sources.some(({ name }) => matchOf(pairing.metadataFile, name) > 0);
  for (const file of getState().files.filter(isWrong)) file.session.update({ notice: pair(file, undefined) });
}

export const chooseMetadataFile = (): void =>
  pickFiles(async ([file]) => {
    if (!file) return;
    const chosen = await chosenMetadata(file);
    addMetadataFiles([chosen]);
    chooseMetadata(new Map([[activeFile()!.id, chosen]]));
  }, ".json,.jsonld");

/** From the form. Without items, the file is left with no metadata. */
export function typeMetadata(items: MetadataItems | undefined): void {
  const file = activeFile()!;
  if (items) setSources(file, { typed: typedOver(file.metadataSources ?? {}, items) });
  else pair(file, undefined, { own: undefined, typed: undefined });
}

export const discardTypedItems = (id: number): void => setSources(fileById(id)!, { typed: undefined });

export const saveMetadata = (items: MetadataItems): void =>
  downloadJson(`${baseName(activeFile()!.source)}.metadata.json`, asFrictionless(items));
