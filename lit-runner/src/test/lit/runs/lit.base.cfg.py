import lit.formats

config.name = "inner"
config.test_format = lit.formats.ShTest()
config.suffixes = [".test"]
config.available_features.update(["yes", "also", "target=x86_64-linux-gnu"])
