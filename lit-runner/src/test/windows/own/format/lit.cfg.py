# Windows cannot fork, so a format written in Python runs in the process that read this file.
import lit.formats


class Extended(lit.formats.ShTest):
    def execute(self, test, lit_config):
        test.config.substitutions.append(("%word", "added"))
        return super().execute(test, lit_config)


config.name = "format"
config.suffixes = [".test"]
config.test_format = Extended()
