package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import playlog.fixture.ChildProcess;
import playlog.fixture.Deployment;
import playlog.fixture.DevInstance;
import playlog.fixture.RunningService;
import playlog.fixture.ScratchFolders;
import playlog.kafka.Topic;
import playlog.load.workload.DemoData;

/** {@code playlog dev}, from the archive unpacked somewhere else. */
class DevIT {
    private static final Path FOLDER = ScratchFolders.folder("else where");

    private final DevInstance instance = new DevInstance(FOLDER.resolve("data"));
    private final int kafkaPort = instance.kafkaPort();

    @Test
    void runsTheMainJobKeepsItsDataAndLeavesNoProcess() throws IOException {
        UUID user = UUID.randomUUID();
        String play = "{\"user_id\":\"" + user + "\",\"timestamp\":1710072000,\"title\":\"Kept\"}";
        try (RunningService dev = instance.start(unpacked(), "--demo");
                Deployment clients = instance.clients()) {
            clients.broker().publish(Topic.PLAYS, play);
            awaitText(dev, "/v1/users/" + user + "/plays", "Kept");
            awaitText(dev, "/v1/users/" + DemoData.USER_ID + "/plays", "next_cursor");
            assertThat(dev.program().out())
                    .contains(
                            "{\"user_id\":\"" + DemoData.USER_ID,
                            "kcat -P -b 127.0.0.1:" + kafkaPort,
                            "/v1/users/" + DemoData.USER_ID + "/plays",
                            "/#/users/" + DemoData.USER_ID);

            List<ProcessHandle> servers = servers(dev);
            dev.program().signal("TERM");
            dev.program().succeeds();
            assertThat(servers).noneMatch(ProcessHandle::isAlive);
        }

        try (RunningService dev = instance.start(unpacked())) {
            assertThat(dev.get("/v1/users/" + user + "/plays").body()).contains("Kept");

            List<ProcessHandle> servers = servers(dev);
            dev.program().signal("KILL");
            // An orphan that has ended can stay listed until it is reaped, but it has no command any more.
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> servers.stream()
                            .allMatch(server -> server.info().command().isEmpty()));
        }
    }

    @Test
    void aTakenPortGetsOneLineWithTheRemedy() throws IOException {
        try (var taken = new ServerSocket(kafkaPort, 1, InetAddress.getLoopbackAddress())) {
            ChildProcess dev = ChildProcess.playlog(
                    Map.of(), "dev", "--kafka-port=" + taken.getLocalPort(), "--data-dir=" + FOLDER.resolve("unused"));

            assertThat(dev.exit()).isEqualTo(1);
            assertThat(dev.err().lines())
                    .containsExactly(
                            "Port " + kafkaPort + " is taken. Stop what uses it, or choose another with --kafka-port.");
        }
    }

    private static Path unpacked() throws IOException {
        Path launcher = FOLDER.resolve("playlog/bin/playlog");
        if (!Files.exists(launcher)) {
            assumeTrue(System.getProperty("quick") == null, "-Dquick builds no archive");
            new ChildProcess(
                            Map.of(),
                            List.of("tar", "-xzf", System.getProperty("playlog.archive"), "-C", FOLDER.toString()))
                    .succeeds();
        }
        return launcher;
    }

    private static List<ProcessHandle> servers(RunningService dev) {
        List<ProcessHandle> servers = dev.program().process().descendants().toList();
        assertThat(servers).hasSize(2);
        return servers;
    }

    private static void awaitText(RunningService api, String path, String text) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(api.get(path).body()).contains(text));
    }
}
