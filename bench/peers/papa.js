export async function papaNullCount() {
  const worker = new Worker(new URL("./papa-worker.js", import.meta.url), { type: "module" });
  const nextMessage = () =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });
  await nextMessage();
  return (file) => {
    worker.postMessage(file);
    return nextMessage();
  };
}
