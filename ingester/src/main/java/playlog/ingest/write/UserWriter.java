package playlog.ingest.write;

import java.util.List;
import playlog.cassandra.users.UserWrites;
import playlog.ingest.decode.PendingRecord;
import playlog.model.Erase;
import playlog.model.User;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Writes profiles and erases. Their write times order them, so either may be written first. */
record UserWriter(UserWrites statements, RetryingSession requests) {
    /** An erase is hundreds of mutations, so a few at once fill the lane's share of requests. */
    private static final int ERASES_AT_ONCE = 4;

    Mono<Void> writeProfiles(List<PendingRecord<User>> records) {
        return requests.write(records.stream()
                .map(record -> statements.profile(record.content(), record.writeTime()))
                .toList());
    }

    Mono<Void> erase(List<PendingRecord<Erase>> records) {
        return Flux.fromIterable(records)
                .flatMap(
                        record -> requests.write(statements.erase(record.content(), record.writeTime())),
                        ERASES_AT_ONCE)
                .then();
    }
}
