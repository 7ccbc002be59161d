package playlog.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.RecordMetadata;
import playlog.model.Erase;

/** Where and when the broker put each record it acknowledged, and from that, which plays must be stored. */
final class ExpectedState {
    enum Fate {
        STORED,
        REMOVED,
        /** A removal is still on its way, or shares the play's millisecond on another partition. */
        EITHER
    }

    record Place(int number, int partition, long offset, long appendedAt) {
        boolean follows(Place other) {
            return partition == other.partition ? offset > other.offset : appendedAt > other.appendedAt;
        }
    }

    private final RecordGenerator generator;
    private final List<Place> byNumber = new ArrayList<>();
    private final Map<Integer, List<Place>> byPartition = new HashMap<>();
    private final Map<UUID, List<Integer>> erases = new HashMap<>();

    ExpectedState(RecordGenerator generator) {
        this.generator = generator;
    }

    /** Takes the next number, just before its record is sent. */
    synchronized int next() {
        int number = byNumber.size();
        byNumber.add(null);
        if (!generator.plain() && generator.event(number) instanceof Erase erase) {
            erases.computeIfAbsent(erase.userId(), user -> new ArrayList<>()).add(number);
        }
        return number;
    }

    synchronized void acknowledge(int number, RecordMetadata record) {
        var place = new Place(number, record.partition(), record.offset(), record.timestamp());
        byNumber.set(number, place);
        byPartition
                .computeIfAbsent(record.partition(), partition -> new ArrayList<>())
                .add(place);
    }

    synchronized int size() {
        return byNumber.size();
    }

    synchronized Place place(int number) {
        return byNumber.get(number);
    }

    /** A partition's acknowledged records from one offset up to another. */
    synchronized List<Place> between(int partition, long from, long to) {
        List<Place> places = byPartition.getOrDefault(partition, List.of());
        return List.copyOf(places.subList(position(places, from), position(places, Math.max(from, to))));
    }

    /** What the table must hold for a play once everything sent so far is ingested. */
    synchronized Fate fate(int number) {
        Place play = byNumber.get(number);
        var removals = new ArrayList<>(erases.getOrDefault(generator.user(number), List.of()));
        int delete = generator.deleteOf(number);
        if (delete >= 0 && delete < byNumber.size()) {
            removals.add(delete);
        }
        Fate fate = Fate.STORED;
        for (int removalNumber : removals) {
            Place removal = byNumber.get(removalNumber);
            if (removal != null && removal.follows(play)) {
                return Fate.REMOVED;
            }
            if (removal == null || !play.follows(removal)) {
                fate = Fate.EITHER;
            }
        }
        return fate;
    }

    private static int position(List<Place> places, long offset) {
        int found =
                Collections.binarySearch(places, new Place(0, 0, offset, 0), Comparator.comparingLong(Place::offset));
        return found < 0 ? -found - 1 : found;
    }
}
