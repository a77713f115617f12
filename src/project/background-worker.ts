import { messageOf, takingTurns, UserError } from "../plugin/index.ts";
import type { TaskControls } from "./pending-work.ts";

/** What both ends of a Worker's channel have. It is spelled out, as this folder is checked without the DOM. */
interface Port {
  postMessage(message: unknown, transfer?: ArrayBuffer[]): void;
  onmessage: ((event: { data: never }) => void) | null;
}

export interface WorkerPort extends Port {
  onerror: ((event: { message?: string }) => void) | null;
  terminate(): void;
}

/** A job's way back to whoever gave it. It asks one question at a time. */
export interface JobLink<Question, Answer> {
  report(progress: number): void;
  ask(question: Question): Promise<Answer>;
}

type Outcome<T> = { readonly value: T } | { readonly error: string };
type FromWorker<Result, Question> = Outcome<Result> | { progress: number } | { question: Question };
type ToWorker<Job, Answer> = Outcome<Answer> | { job: Job };

declare const Worker: unknown;

/** A Worker holds on to the memory of its largest job, so an idle one is ended. */
const IDLE_MILLISECONDS = 10_000;

/** Gives jobs to a Worker that runs `serveJobs`, one at a time. It is started when it is first needed. */
export class BackgroundWorker<Job, Result, Question = never, Answer = never> {
  private worker: WorkerPort | undefined;
  private readonly inTurn = takingTurns();
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly start: () => WorkerPort,
    private readonly name = "decoder",
  ) {}

  /** False in Node, where no interface is waiting, and in games. The caller then does the job itself. */
  get isAvailable(): boolean {
    return typeof Worker !== "undefined";
  }

  /** Rejects with a UserError. Aborting ends the Worker in the middle of the job. */
  run(job: Job, link: Partial<TaskControls & JobLink<Question, Answer>> = {}): Promise<Result> {
    return this.inTurn(() => this.runNow(job, link));
  }

  private runNow(job: Job, link: Partial<TaskControls & JobLink<Question, Answer>>): Promise<Result> {
    const { signal, report, ask } = link;
    if (signal?.aborted) return Promise.reject(new UserError("It was cancelled."));
    clearTimeout(this.idleTimer);
    this.worker ??= this.start();
    const { worker } = this;
    let cancel = (): void => undefined;
    return new Promise<Result>((resolve, reject) => {
      const fail = (message: string): void => {
        this.stop();
        reject(new UserError(message));
      };
      cancel = () => fail("It was cancelled.");
      signal?.addEventListener("abort", cancel);
      worker.onerror = ({ message }) =>
        fail(`The ${this.name} stopped: ${message ?? "its code did not load"}.`);
      worker.onmessage = ({ data }: { data: FromWorker<Result, Question> }) => {
        if ("progress" in data) report?.(data.progress);
        else if ("question" in data)
          void outcomeOf(ask?.(data.question)).then((answer) => worker.postMessage(answer));
        else if ("error" in data) reject(new UserError(data.error));
        else resolve(data.value);
      };
      worker.postMessage({ job });
    }).finally(() => {
      signal?.removeEventListener("abort", cancel);
      this.idleTimer = setTimeout(() => this.stop(), IDLE_MILLISECONDS);
    });
  }

  private stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}

async function outcomeOf<T>(work: Promise<T> | undefined): Promise<Outcome<T | undefined>> {
  try {
    return { value: await work };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** The whole of a Worker's entry file. `buffersOf` names what is handed over with a result, and not copied. */
export function serveJobs<Job, Result, Question, Answer>(
  work: (job: Job, link: JobLink<Question, Answer>) => Promise<Result>,
  buffersOf: (result: Result) => ArrayBuffer[],
): void {
  const port = globalThis as unknown as Port;
  let answer: (outcome: Outcome<Answer>) => void = () => undefined;
  const link: JobLink<Question, Answer> = {
    report: (progress) => port.postMessage({ progress }),
    ask: (question) =>
      new Promise((resolve, reject) => {
        answer = (outcome) =>
          "error" in outcome ? reject(new UserError(outcome.error)) : resolve(outcome.value);
        port.postMessage({ question });
      }),
  };
  port.onmessage = async ({ data }: { data: ToWorker<Job, Answer> }) => {
    if (!("job" in data)) return answer(data);
    const outcome = await outcomeOf(work(data.job, link));
    port.postMessage(outcome, "value" in outcome && outcome.value ? buffersOf(outcome.value) : []);
  };
}
