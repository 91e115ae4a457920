// The parts of results.json that the page reads. The types in ../src/model.rs define the format.

interface Results {
  "tool-version": string;
  started: string;
  "duration-ms": number;
  strict: boolean;
  shard?: string;
  selection: { suite?: string; globs?: string[]; platform?: string };
  subjects: Subject[];
  cases: Case[];
  verdict: {
    "exit-code": number;
    problems: { kind: ProblemKind; message: string }[];
    sections?: { heading: string; items: string[] }[];
  };
}

type ProblemKind = "stale" | "missing" | "nothing-ran" | "not-judged" | "not-undone" | "not-updated" | "unfinished";

interface Subject {
  name: string;
  label: string;
  version?: string;
  packages?: Record<string, string>;
  note?: string;
}

type Outcome = "pass" | "fail" | "error" | "skip" | "blocked" | "known-failure";

/** What a cell shows: the outcome, with passes that had a warning or a retry set apart. */
type State = Outcome | "warning";

interface Case {
  id: string;
  subject: string;
  platform?: string;
  title: string;
  file: string;
  outcome: Outcome;
  reason?: string;
  "blocked-by"?: string;
  flaky?: boolean;
  "duration-ms": number;
  findings?: Finding[];
  trace?: TraceEvent[];
  output?: string;
  remedies?: { cause: string; remedy: string }[];
  observations?: { requirement: Requirement; held: boolean; actual: string }[];
  rerun: string;
  standing?: Standing;
}

type Standing =
  | { kind: "known"; reason: string | null }
  | { kind: "different"; checks: string[]; listed?: Record<string, string> }
  | { kind: "cut-short" }
  | { kind: "regression" }
  | { kind: "new-case" };

interface Finding {
  check: string;
  level: "must" | "should";
  requirement?: Requirement;
  location?: { file: string; line: number; text: string };
  what: string;
  expected: string;
  actual: string;
}

interface Requirement {
  id: string;
  text: string;
  grade: string;
  source?: string;
}

interface TraceEvent {
  "at-ms": number;
  step?: number;
  detail: { dns?: { name: string }; connection?: { address: string; what: string }; exchange?: Exchange };
}

interface Exchange {
  method: string;
  url: string;
  "request-headers"?: [string, string][];
  "request-body"?: string;
  status?: number;
  error?: string;
  "response-headers"?: [string, string][];
  "response-body"?: string;
  "duration-ms": number;
  fault?: boolean;
  tokens?: { name: string; claims: unknown }[];
}
