package example;

import dev.jlit.runner.junit.LitSuite;

/** The engine: this class is all that it takes. */
@LitSuite("../cuda")
class CudaTest {}
