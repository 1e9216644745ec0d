// Follows the server's events: what is loaded, and what the monitor sees.
import { batch, computed, effect, signal } from "@preact/signals";
import { workspace } from "../route";
import { api, link, problemOf, type Problem, type Schema } from "./api";

/** An event of the monitor, with its place in the stream. */
export type Logged = Schema["Event"] & { id: string };

const keptEvents = 20_000;
const redrawMs = 150;
const retryMs = 1500;

export const status = signal<Schema["Status"]>();
/** Why the server cannot be followed, while it cannot. */
export const outage = signal<Problem>();
/** The latest events, oldest first. */
export const log = signal<readonly Logged[]>([]);
/** How many events the log lacks, since they were too old or came too fast. */
export const missed = signal(0);
/** Changes whenever answers that were given before may no longer be right. */
export const revision = computed(() => `${status.value?.loaded} ${status.value?.version}`);

/** Follows the stream until the function that it returns is called. */
function follow(): () => void {
  let stream: EventSource;
  let events: Logged[] = [];
  let lost = 0;
  let redraw: number | undefined;
  let retry: number | undefined;
  const stopped = new AbortController();

  // A flood of events costs a few redraws a second.
  const publish = () => {
    redraw ??= setTimeout(() => {
      redraw = undefined;
      lost += Math.max(0, events.length - keptEvents);
      events = events.slice(-keptEvents);
      missed.value = lost;
      log.value = [...events];
    }, redrawMs);
  };
  const forget = () => {
    events = [];
    lost = 0;
    publish();
  };
  // A stream cannot tell why it failed, so a plain request finds out.
  const recover = async () => {
    try {
      await api.GET("/api/status", { signal: stopped.signal });
    } catch (error) {
      if (!stopped.signal.aborted) outage.value = problemOf(error);
    }
    if (!stopped.signal.aborted && outage.value?.code !== "no-workspace") retry = setTimeout(open, retryMs);
  };
  const open = () => {
    stream = new EventSource(link("/api/events", { replay: true }));
    stream.addEventListener("open", forget);
    stream.addEventListener("restart", forget);
    stream.addEventListener("lost", ({ data }) => (lost += JSON.parse(data).count));
    stream.addEventListener("status", ({ data }) =>
      batch(() => {
        status.value = JSON.parse(data);
        outage.value = undefined;
      }),
    );
    stream.addEventListener("monitor", ({ data, lastEventId }) => {
      events.push({ ...JSON.parse(data), id: lastEventId });
      publish();
    });
    stream.addEventListener("error", () => {
      stream.close();
      outage.value ??= { code: "busy", message: "The stream of events has ended." };
      void recover();
    });
  };

  open();
  return () => {
    stopped.abort();
    stream.close();
    clearTimeout(redraw);
    clearTimeout(retry);
  };
}

export function startFollowing(): void {
  const isHidden = signal(document.hidden);
  document.addEventListener("visibilitychange", () => (isHidden.value = document.hidden));
  workspace.subscribe(() =>
    batch(() => {
      status.value = outage.value = undefined;
      log.value = [];
    }),
  );
  // A browser keeps six connections to a server, so a hidden tab gives its own up.
  // That of a scratch workspace does not, since the stream is what keeps it from expiring.
  const isResting = computed(() => isHidden.value && !workspace.value);
  effect(() => (isResting.value ? undefined : follow()));
}
