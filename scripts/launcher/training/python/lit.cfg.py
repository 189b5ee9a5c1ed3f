import lit.formats

config.name = "training-python"
config.test_format = lit.formats.ShTest()
config.suffixes = [".test"]
config.substitutions.append((r"%say\b", "echo"))
