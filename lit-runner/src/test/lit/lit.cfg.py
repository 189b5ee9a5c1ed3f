# What lit 22 does, written as tests that both lit and jlit pass.
#
#   jlit -Dlit=$PWD/scripts/jlit -Dout=/tmp/answers lit-runner/src/test/lit
import lit.formats

for required in "lit", "out":
    if required not in lit_config.params:
        lit_config.fatal("pass -Dlit=COMMAND, the runner under test, and -Dout=FOLDER")

config.name = "answers"
config.test_format = lit.formats.ShTest()
config.suffixes = [".test"]
config.test_exec_root = lit_config.params["out"]
config.available_features.update(["yes", "also", "target=x86_64-linux-gnu"])
if lit_config.maxIndividualTestTimeIsSupported[0]:  # lit needs psutil.
    config.available_features.add("timeouts")
config.environment["FROM_CONFIG"] = "set"
config.substitutions += [
    ("%lit", lit_config.params["lit"] + " -j1 --order=lexical"),
    # Shows where each argument starts and ends.
    ("%words", "printf '<%%s>'"),
    ("%both", "sh -c 'echo out; echo err >&2'"),
    ("%crash", "sh -c 'kill -KILL $$'"),
    ("%exactly", "FileCheck %s --match-full-lines --strict-whitespace --check-prefix"),
    ("%fresh", "rm -rf %t && mkdir %t && cd %t"),
    ("%unpack", "rm -rf %t && split-file %s %t && cd %t"),
    ("%early", "early-%late"),
    ("%late", "late"),
    ("%backwards", "%early"),
    ("%colou?r", r"back\1slash"),
]
