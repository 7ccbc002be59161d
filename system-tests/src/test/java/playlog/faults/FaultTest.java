package playlog.faults;

import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Marks tests that run only with {@code -Dfaults=short} or {@code -Dfaults=long}. */
@EnabledIfSystemProperty(named = "faults", matches = "short|long")
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
@interface FaultTest {}
