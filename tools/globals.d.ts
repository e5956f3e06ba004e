// What the browser's modules take for granted. The namespace `Py` is generated: see declare_payloads.py.

declare const Plotly: any;

type Send<Message> = (message: Message) => void;
/** Chooses the cutoff, changes the numbers that its rules take, or both. */
type Choose = (choice: Py.Choice | null, numbers?: Py.CutoffMessage) => void;

interface Window {
  logitExplorer: any;
}

interface ErrorConstructor {
  stackTraceLimit?: number;
}
