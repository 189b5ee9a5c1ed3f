import lit.formats
import lit.Test

SLOW = lit.Test.ResultCode("SLOW", "Too slow", True)


class Sized(lit.formats.FileBasedTest):
    def execute(self, test, lit_config):
        result = lit.Test.Result(SLOW, "12 cycles too many")
        result.addMetric("bytes", lit.Test.IntMetricValue(64))
        result.addMicroResult("loop", lit.Test.Result(lit.Test.PASS))
        return result


config.name = "sized"
config.suffixes = [".bench"]
config.test_format = Sized()
