package playlog.app.local;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import playlog.cli.FailureException;

/** Finds a Java that Cassandra 5.0 starts on: it fails on anything newer than 17. */
public final class Jdk17Locator {
    private Jdk17Locator() {}

    /** The {@code java} program under {@code CASSANDRA_JAVA_HOME}, or else in one of the usual places. */
    public static Path find() {
        String home = System.getProperty("user.home");
        Stream<Path> installed = Stream.of(
                        "/usr/lib/jvm",
                        "/usr/java",
                        "/opt/java",
                        "/Library/Java/JavaVirtualMachines",
                        home + "/Library/Java/JavaVirtualMachines",
                        home + "/.sdkman/candidates/java",
                        home + "/.jdks")
                .flatMap(folder ->
                        Stream.ofNullable(new File(folder).listFiles()).flatMap(Stream::of))
                .map(File::toPath)
                .flatMap(jdk -> Stream.of(jdk, jdk.resolve("Contents/Home")));
        return among(Stream.concat(
                Stream.ofNullable(System.getenv("CASSANDRA_JAVA_HOME")).map(Path::of), installed));
    }

    static Path among(Stream<Path> homes) {
        return homes.filter(Jdk17Locator::isVersion17)
                .map(home -> home.resolve("bin/java"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(
                        () -> new FailureException(
                                "Cassandra 5.0 needs JDK 17, and none was found. Install one beside Java 25, or point CASSANDRA_JAVA_HOME at it."));
    }

    private static boolean isVersion17(Path home) {
        try {
            return Files.readString(home.resolve("release")).contains("JAVA_VERSION=\"17");
        } catch (IOException notAJdk) {
            return false;
        }
    }
}
