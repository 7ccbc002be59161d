package playlog.faults;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import playlog.fixture.RunningService;

/** Backlogs of awkward shapes, in the launcher's 256 MiB heap. Running out of it ends the process. */
@FaultTest
class ShapeFaultIT {
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "one user,      1,       1000000,  300000",
        "one play each, 1000000, 1000000,  200000",
        "deep backlog,  50000,   10000000, 700000"
    })
    void aBacklogIsStoredWhole(String shape, int users, int longForm, int shortForm) {
        try (var harness = new FaultHarness(new RecordGenerator(users, true))) {
            harness.check.traffic().burst(AtLeastOnceCheck.LONG_FORM ? longForm : shortForm);

            RunningService ingester = harness.ingester();

            harness.check.requireAllDelivered(shape);
            assertThat(ingester.metric("jvm_memory_max_bytes", "area=\"heap\"")).isLessThanOrEqualTo(256 << 20);
        }
    }
}
