package playlog.app.server;

import java.io.IOException;
import java.util.Arrays;

/**
 * The main class of each local server. It runs the real main class and ends the JVM when standard input closes, which the
 * system does when the parent dies, even by SIGKILL. It runs on the servers' classpaths, so it uses the JDK alone.
 */
public final class ServerMain {
    private static final long GRACE_MILLIS = 15_000;

    private ServerMain() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Thread watcher = new Thread(ServerMain::exitWithParent, "parent-watcher");
        watcher.setDaemon(true);
        watcher.start();
        Object rest = Arrays.copyOfRange(arguments, 1, arguments.length);
        Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, rest);
    }

    private static void exitWithParent() {
        try {
            System.in.readAllBytes();
            new Thread(() -> System.exit(0)).start();
            Thread.sleep(GRACE_MILLIS);
        } catch (IOException | InterruptedException e) {
            System.err.println("Lost track of the parent process: " + e);
        }
        Runtime.getRuntime().halt(1);
    }
}
