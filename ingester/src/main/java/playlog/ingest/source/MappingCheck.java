package playlog.ingest.source;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.cli.TerminalText;

/**
 * Tells a wrong mapping from bad records, by a new source's first thousand. Without it a typo would copy the whole topic
 * into the dead letters. For any thread.
 */
public final class MappingCheck {
    private static final Logger LOG = LoggerFactory.getLogger(MappingCheck.class);
    private static final int RECORDS = 1_000;
    private static final int TOO_MANY_REJECTED = 950;

    private enum State {
        OPEN,
        PASSED,
        FAILED
    }

    private final SourceFile source;
    private volatile State state;
    private int mapped;
    private int rejected;
    private int passedOver;

    public MappingCheck(SourceFile source) {
        this.source = source;
        state = source.checkMapping() ? State.OPEN : State.PASSED;
    }

    public boolean hasPassed() {
        return state == State.PASSED;
    }

    /** It stays failed until the ingester is restarted. */
    public boolean hasFailed() {
        return state == State.FAILED;
    }

    /** The source passed under an earlier ingester, so it is not new. */
    public synchronized void passedBefore() {
        if (state == State.OPEN) {
            state = State.PASSED;
        }
    }

    public void count(SourceReader.Result result) {
        if (state == State.OPEN) {
            countWhileOpen(result);
        }
    }

    private synchronized void countWhileOpen(SourceReader.Result result) {
        if (state != State.OPEN) {
            return;
        }
        if (result instanceof SourceReader.Mapped && ++mapped > RECORDS - TOO_MANY_REJECTED) {
            state = State.PASSED;
        } else if (result instanceof SourceReader.Rejected rejection && ++rejected == TOO_MANY_REJECTED) {
            state = State.FAILED;
            LOG.error(
                    "Source {} is paused: {} of its first {} records were rejected, the last with \"{}\". "
                            + "Correct the mapping with `playlog preview {}`, then restart.",
                    source.topic(),
                    rejected,
                    rejected + mapped,
                    TerminalText.escape(rejection.reason().getMessage()),
                    source.path());
        } else if (result == SourceReader.Unmapped.PASSED_OVER && ++passedOver == RECORDS && mapped + rejected == 0) {
            LOG.warn(
                    "The first {} records of source {} were all passed over. Check `when` with `playlog preview {}`.",
                    RECORDS,
                    source.topic(),
                    source.path());
        }
    }
}
