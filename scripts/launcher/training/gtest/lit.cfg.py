import lit.formats

config.name = "gtest"
config.test_format = lit.formats.GoogleTest(".", "_tests")
