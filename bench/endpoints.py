"""Thousands of endpoint scenarios from files: beside Hurl, and through the other commands."""

import sys
from collections.abc import Iterator
from pathlib import Path

from measure import PEERS, Bench, Command, Line, at_least, at_most, duration, wait_for

HURL = PEERS / "bin/hurl"

SCENARIO = """\
format: 1
title: Scenario {number}
checks: [{requirement}]
steps:
  - request:
      url: "{{{{ env.IDENTITY_ENDPOINT }}}}"
      query: {{ api-version: "{version}", resource: "https://vault.azure.net" }}
      headers: {{ X-IDENTITY-HEADER: "{secret}", X-Number: "{number}" }}
    expect:
      status: {status}
      headers: {{ server: Kestrel }}
      {body}
"""
HURL_FILE = """\
GET {{{{IDENTITY_ENDPOINT}}}}
X-IDENTITY-HEADER: {secret}
X-Number: {number}
[Query]
api-version: {version}
resource: https://vault.azure.net
HTTP {status}
server: Kestrel
[Asserts]
{body}
"""
# The requirement, the version, whether the secret is right, the status, and the checks on the body in each language.
TOKEN = (
    ("APPSVC-5", "2019-08-01", True, 200),
    'json: { token_type: Bearer, resource: "https://vault.azure.net", access_token: { $starts-with: eyJ } }',
    'jsonpath "$.token_type" == "Bearer"\njsonpath "$.resource" == "https://vault.azure.net"\n'
    'jsonpath "$.access_token" startsWith "eyJ"',
)
BAD_VERSION = (
    ("APPSVC-9", "2018-02-01", True, 400),
    "json: { error: { code: UnsupportedApiVersion, message: { $contains: does not support } } }",
    'jsonpath "$.error.code" == "UnsupportedApiVersion"\njsonpath "$.error.message" contains "does not support"',
)
BAD_SECRET = (("APPSVC-8", "2019-08-01", False, 403), 'body: ""', 'body == ""')
KINDS = [TOKEN, BAD_VERSION, TOKEN, BAD_SECRET]


def write_scenarios(bench: Bench, count: int) -> tuple[Path, Path]:
    """The same requests and checks for both tools, one request in each file."""
    ours, theirs = bench.folder / f"ours-{count}", bench.folder / f"hurl-{count}"
    (ours / "app-service").mkdir(parents=True)
    theirs.mkdir()
    for number in range(count):
        (requirement, version, knows_secret, status), our_body, their_body = KINDS[number % len(KINDS)]
        shared = {"number": number, "requirement": requirement, "version": version, "status": status}
        secrets = ["{{ env.IDENTITY_HEADER }}", "{{IDENTITY_HEADER}}"] if knows_secret else ["wrong", "wrong"]
        (ours / f"app-service/s{number}.yaml").write_text(SCENARIO.format(**shared, secret=secrets[0], body=our_body))
        (theirs / f"s{number}.hurl").write_text(HURL_FILE.format(**shared, secret=secrets[1], body=their_body))
    return ours, theirs


def run_on_serve(bench: Bench, folder: Path) -> Command:
    wait_for(bench.folder / "target.yaml")
    return [bench.binary, "run", "--scenarios", folder, "--target", "target.yaml", "--out", "out"]


def beside_hurl(bench: Bench) -> Iterator[Line]:
    with bench.serving("app-service", "--target-file", "target.yaml") as (_, env):
        variables = [f"--variable={name}={env[name]}" for name in ["IDENTITY_ENDPOINT", "IDENTITY_HEADER"]]
        for count, rounds in [(10_000, 3), (100, 51)]:
            our_files, their_files = write_scenarios(bench, count)
            hurl: Command = [HURL, "--test", *variables, "--report-junit", "hurl.xml", their_files]
            ours, theirs = bench.race(rounds, run_on_serve(bench, our_files), hurl)
            bench.require_passes(count)
            if (bench.folder / "hurl.xml").read_text().count("<testcase ") != count:
                sys.exit("Hurl did not run every file")
            work = f"{count:,} endpoint scenarios"
            yield Line(work, str(ours), f"Hurl: {theirs}", *at_least(2, theirs.wall / ours.wall))


def other_commands(bench: Bench) -> Iterator[Line]:
    """Ten times the scenarios may take ten times the time and the memory."""
    measured: dict[str, list[tuple[float, float]]] = {}
    with bench.serving("app-service", "--target-file", "target.yaml"):
        for count in [1_000, 10_000]:
            folder, _ = write_scenarios(bench, count)
            run = run_on_serve(bench, folder)
            for shard in [1, 2]:
                bench.cost([*run[:-1], f"shard-{shard}", "--shard", f"{shard}/2"])
            commands: dict[str, Command] = {
                "`run`, on `serve`": run,
                "`run`, on its own emulator": [bench.binary, "run", "--scenarios", folder, "--out", "out"],
                "`list`": [bench.binary, "list", "--scenarios", folder],
                "`check`": [bench.binary, "check", folder],
                "`report merge`": [bench.binary, "report", "merge", "shard-1", "shard-2", "--out", "merged"],
                "`report diff`": [bench.binary, "report", "diff", "merged", "merged"],
            }
            for name, command in commands.items():
                [cost] = bench.race(3, command)
                measured.setdefault(name, []).append((cost.wall, bench.peak_megabytes(command)))
    for name, sizes in measured.items():
        small, large = (f"{duration(wall)}, {megabytes:.0f} MB" for wall, megabytes in sizes)
        growth = max(after / before for before, after in zip(*sizes, strict=True))
        yield Line(f"{name}: 10,000 scenarios", large, f"1,000: {small}", *at_most(10, growth))
    for words in ["--version", "list", "run", "run vm/host-token-claims", "exec --platform vm -- true"]:
        yield Line(f"`{words}`", str(bench.race(5, [bench.binary, *words.split()])[0]))
