package playlog.ingest.write;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.servererrors.OverloadedException;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.ReadTimeoutException;
import com.datastax.oss.driver.api.core.servererrors.UnavailableException;
import com.datastax.oss.driver.api.core.servererrors.WriteTimeoutException;
import java.util.regex.Pattern;
import playlog.cli.FailureException;

/** Why a request failed, for the failures that pass or that an operator can mend. */
public enum RetryCause {
    TIMEOUT,
    UNAVAILABLE,
    OVERLOADED,
    /** Cassandra will not run the statement: a table is missing, a permission, or disk space under a guardrail. */
    SCHEMA,
    OTHER;

    /** The refusals that lie in the rows sent. Any other would befall every row, so it must never make a dead letter. */
    private static final Pattern ROW_REFUSAL = Pattern.compile(
            "Guardrail column_value_size|oversized mutation|Batch too large|Key length of|Clustering .* longer than|is too long");

    static boolean refusesRows(Throwable failure) {
        return failure instanceof InvalidQueryException
                && ROW_REFUSAL.matcher(FailureException.rootMessage(failure)).find();
    }

    static RetryCause of(Throwable failure) {
        return switch (failure) {
            case DriverTimeoutException _, WriteTimeoutException _, ReadTimeoutException _ -> TIMEOUT;
            case AllNodesFailedException _, UnavailableException _ -> UNAVAILABLE;
            case OverloadedException _ -> OVERLOADED;
            case QueryValidationException _ -> SCHEMA;
            default -> OTHER;
        };
    }
}
