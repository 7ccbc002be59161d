package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import playlog.fixture.Deployment;
import playlog.fixture.RunningService;

/** The JVM warns of what libraries do with {@code sun.misc.Unsafe} and native code, unless the launcher allows it. */
class LauncherIT {
    @Test
    void theJvmAddsNoWarnings() {
        RunningService api = Deployment.shared().api();
        assertThat(api.get("/v1/albums?genre=Rock").statusCode()).isEqualTo(200);
        assertThat(api.program().err()).doesNotContain("WARNING");
        assertThat(Deployment.shared().start("schema").succeeds().err()).doesNotContain("WARNING");
    }
}
