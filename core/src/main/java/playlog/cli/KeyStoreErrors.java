package playlog.cli;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.security.UnrecoverableKeyException;
import java.util.Optional;

/** Explains failures to open a TLS key store or truststore. */
public final class KeyStoreErrors {
    private KeyStoreErrors() {}

    /** Why a client could not open one, if that is what failed. The JDK reports only a path, or bad padding. */
    public static Optional<String> problem(Throwable failure) {
        return FailureException.causes(failure)
                .map(KeyStoreErrors::reason)
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Optional<String> reason(Throwable cause) {
        if (cause instanceof NoSuchFileException missing) {
            return Optional.of(missing.getFile() + " does not exist");
        }
        if (cause instanceof AccessDeniedException denied) {
            return Optional.of(denied.getFile() + " is not readable");
        }
        return cause instanceof UnrecoverableKeyException ? Optional.of("its password is wrong") : Optional.empty();
    }
}
