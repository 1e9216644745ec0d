import { Listbox } from "../parts/listbox";
import { Awaited, Trouble } from "../parts/notices";
import { adjust, route } from "../route";
import { useAction, useAnswer } from "../server/answer";
import { api, body, type Schema } from "../server/api";
import { log } from "../server/feed";
import { counted, figure, isCommitment } from "../words";
import { Composer, expectedIn } from "./composer";
import { Details } from "./details";
import { Events } from "./events";

function Tally({ summary }: { summary: Schema["Summary"] }) {
  const { conversations, events } = summary;
  const sum = (counts: Record<string, number>, ...kinds: string[]) => kinds.reduce((total, kind) => total + (counts[kind] ?? 0), 0);
  const tallies = [
    ["open", sum(conversations, "open"), ""],
    ["ended", sum(conversations, "ended", "cancelled"), ""],
    ["went wrong", sum(events, "failed", "unmatched", "ambiguous", "timeout", "violation", "prevented"), "wrong"],
    [summary["open-commitments"] === 1 ? "commitment" : "commitments", summary["open-commitments"], "owed"],
  ] as const;
  return <dl class="tally">{tallies.map(([name, count, look]) => <div><dt>{name}</dt><dd class={count > 0 ? look : ""}>{figure(count)}</dd></div>)}</dl>;
}

interface Props {
  summary: Schema["Summary"];
  threads: Schema["Thread"][];
  total: number;
  starts?: Schema["Expectation"][];
}

function Board({ summary, threads, total, starts }: Props) {
  const { params } = route.value;
  const [restart, runRestart] = useAction();
  const isChosen = (item: { conversation?: string; thread?: string }) => item.conversation === params.conversation && item.thread === params.thread;
  // With nothing chosen, the view follows the latest event.
  const pinned = log.value.find(({ id }) => id === params.event);
  const thread = threads.find(isChosen);
  const latest = params.conversation ? log.value.findLast(isChosen) : log.value.at(-1);
  const shown = pinned ?? latest;
  return (
    <div class="monitor">
      <section class="side" aria-label="Open conversations">
        <Tally summary={summary} />
        <h2>Open threads <small>{figure(total)}</small></h2>
        <Listbox label="Open threads" items={threads} chosen={threads.findIndex(isChosen)} rowHeight={50} onChoose={({ conversation, thread }) => adjust({ conversation, thread, event: undefined })}>
          {({ conversation, thread, protocol, state, fluents }) => {
            const open = fluents.filter(isCommitment).length;
            return (
              <>
                <b>{conversation}{thread && ` · ${thread}`}</b>
                <small>{protocol} at {state}{open > 0 && <span class="owed"> · {counted(open, "commitment")}</span>}</small>
              </>
            );
          }}
        </Listbox>
        {total > threads.length && <p class="partial">The oldest {figure(threads.length)} are listed.</p>}
        {summary.stale && <p class="partial owed" role="status">The files have changed. The monitor goes by the protocols as they were, until it is restarted.</p>}
        {restart.problem && <Trouble problem={restart.problem} />}
        <button type="button" class="restart" onClick={() => confirm("Forget all conversations, for everyone who follows this monitor?") && runRestart(() => api.DELETE("/api/monitor"))}>
          Restart the monitor
        </button>
      </section>
      <div class="stack">
        <Events shown={shown} />
        <Composer conversation={params.conversation ?? shown?.conversation} starts={starts} />
      </div>
      <Details event={shown} thread={thread} />
    </div>
  );
}

export function MonitorView() {
  const answer = useAnswer(async (signal) => {
    const summary = await body(api.GET("/api/monitor", { signal }));
    return { summary, ...(await body(api.GET("/api/monitor/conversations", { signal }))) };
  }, [], log.value);
  const starts = useAnswer((signal) => expectedIn(undefined, signal), [], answer.value?.summary.stale);
  if (starts.problem) return <Trouble title="These protocols cannot be monitored." problem={starts.problem} />;
  return (
    <Awaited answer={answer}>
      {({ summary, conversations, total }) => <Board summary={summary} threads={conversations} total={total} starts={starts.value} />}
    </Awaited>
  );
}
