/** Shows the browser's file chooser. Must be called from a click. */
export function pickFiles(
  onPicked: (files: File[]) => void,
  accept = "",
  how?: { multiple?: boolean; webkitdirectory?: boolean },
): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept }, how);
  input.addEventListener("change", () => onPicked([...(input.files ?? [])]));
  input.click();
}
