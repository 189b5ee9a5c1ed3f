package dev.jlit.runner.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Makes a Jupiter method stand for lit tests, one for each file. Tags, conditions, extensions and
 * {@code @BeforeAll} are Jupiter's own. The method's class may implement {@link LitSetup}.
 *
 * <pre>
 * &#64;LitTest("src/test/lit")
 * void compiler() {}
 * </pre>
 *
 * <p>The body runs after each file that passes.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@TestTemplate
@ExtendWith(LitTestExtension.class)
public @interface LitTest {
  /** Test files or folders, relative to the working folder. Each must hold a test. */
  String[] value();

  /** Params for the configs, each as {@code NAME=VALUE}. */
  String[] params() default {};

  /** Features to add to those of the configs. */
  String[] features() default {};

  /** The names of {@link ToolProvider}s, such as javac, that run inside the JVM. */
  String[] tools() default {};
}
