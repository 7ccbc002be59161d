package playlog.runtime;

/** A command that runs until it is told to stop. */
public interface Service {

    /**
     * Runs until the calling thread is interrupted, which is what SIGTERM and Ctrl-C do. It then finishes its in-flight
     * work, closes what it opened, and returns or throws {@link InterruptedException}.
     */
    void serve() throws InterruptedException;
}
