package playlog.benchmark;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import playlog.cassandra.KeyspaceSession;
import playlog.model.MonthBucket;

/** Reads the rows of a month's first page straight from Cassandra, as the API's baseline. */
record BareDriver(KeyspaceSession database, MonthBucket bucket, int inFlight) {
    double pagesPerSecond(Consumer<Row> reader) throws InterruptedException {
        BoundStatement page =
                database.prepare("""
                        SELECT timestamp, album_title, album_year, number, title, performer, length, played_ms
                        FROM $keyspace.tracks_by_user WHERE id = ? AND month = ? LIMIT 50""").bind(bucket.userId(), bucket.month().atDay(1));
        var pages = new AtomicLong();
        var places = new Semaphore(inFlight);
        long end = System.nanoTime() + SECONDS.toNanos(5);
        for (int i = 0; i < inFlight; i++) {
            places.acquire();
            readUntil(end, page, reader, pages, places);
        }
        places.acquire(inFlight);
        return pages.get() / 5.0;
    }

    private void readUntil(long end, BoundStatement page, Consumer<Row> reader, AtomicLong pages, Semaphore places) {
        var _ = database.session().executeAsync(page).whenComplete((rows, failure) -> {
            if (failure == null && rows.remaining() == 50 && System.nanoTime() < end) {
                rows.currentPage().forEach(reader);
                pages.incrementAndGet();
                readUntil(end, page, reader, pages, places);
            } else {
                places.release();
            }
        });
    }

    static void readValues(Row row) {
        for (int column = 0; column < row.size(); column++) {
            row.getObject(column);
        }
    }
}
