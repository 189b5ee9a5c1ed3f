package dev.jlit.runner.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.spi.ToolProvider;
import org.junit.platform.commons.annotation.Testable;

/**
 * Marks a class that stands for lit tests, so that Maven, Gradle and IDEs find them. The class may
 * be empty, or implement {@link LitSetup}.
 *
 * <pre>
 * &#64;LitSuite("src/test/lit")
 * class CompilerTest {}
 * </pre>
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Testable
public @interface LitSuite {
  /** Test files or folders, relative to the working folder. Each must hold a test. */
  String[] value();

  /** Params for the configs, each as {@code NAME=VALUE}. */
  String[] params() default {};

  /** Features to add to those of the configs. */
  String[] features() default {};

  /** The names of {@link ToolProvider}s, such as javac, that run inside the JVM. */
  String[] tools() default {};
}
