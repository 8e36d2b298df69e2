import { decodeOffice } from "./escapes.ts";
import { MOST_TEXT_LENGTH, textTooLong } from "./xml.ts";

/** Gathers a value, or the runs of a string without its phonetic guide. */
export class RichText {
  private gathered = "";
  private isOpen = false;
  private isPhonetic = false;

  get isIdle(): boolean {
    return this.gathered === "" && !this.isPhonetic;
  }

  open(name: string): void {
    if (name === "v" || name === "t") this.isOpen = !this.isPhonetic;
    else if (name === "rPh") this.isPhonetic = true;
    // Some writers give an inline string a value too.
    else if (name === "is") this.gathered = "";
  }

  close(name: string): void {
    this.isOpen = false;
    if (name === "rPh") this.isPhonetic = false;
  }

  text(text: string): void {
    if (this.isOpen && (this.gathered += text).length > MOST_TEXT_LENGTH) throw textTooLong();
  }

  take(): string {
    const text = decodeOffice(this.gathered);
    this.gathered = "";
    return text;
  }
}
