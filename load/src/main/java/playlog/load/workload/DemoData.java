package playlog.load.workload;

import static java.time.ZoneOffset.UTC;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import playlog.kafka.EventProducer;
import playlog.model.CatalogEvent;
import playlog.model.Event;
import playlog.model.Play;
import playlog.model.User;

/** A few listeners, a small catalog and a year of plays, for a first look at Playlog. */
public final class DemoData {
    /** The user with the most plays. */
    public static final UUID USER_ID = UUID.fromString("0de30000-0000-4000-8000-000000000001");

    private static final List<User> USERS = List.of(
            new User(USER_ID, "Maya Lindgren"),
            new User(UUID.fromString("0de30000-0000-4000-8000-000000000002"), "Tomás Ferreira"),
            new User(UUID.fromString("0de30000-0000-4000-8000-000000000003"), "Aiko Mori"),
            new User(UUID.fromString("0de30000-0000-4000-8000-000000000004"), "Sam Adeyemi"));
    private static final List<CatalogEvent> CATALOG = SyntheticCatalog.of(18);
    private static final TrackSampler SAMPLER = new TrackSampler(CATALOG);
    /** Over a year, so that the page's year view has something to show on any date. */
    private static final int PAST_DAYS = 400;

    private static final Duration TRICKLE_INTERVAL = Duration.ofSeconds(3);

    private final EventProducer producer;

    public DemoData(EventProducer producer) {
        this.producer = producer;
    }

    /** Returns once Kafka has acknowledged everything. Plays are seeded by date, so a later call adds no duplicates. */
    public void publishPast() {
        past(Instant.now()).forEach(producer::send);
        producer.flush();
    }

    /** Publishes a play every few seconds until the thread is interrupted. */
    public void trickle() throws InterruptedException {
        SplittableRandom random = new SplittableRandom();
        while (true) {
            Thread.sleep(TRICKLE_INTERVAL.toMillis());
            UUID userId = random.nextInt(3) > 0
                    ? USER_ID
                    : USERS.get(random.nextInt(USERS.size())).id();
            int track = SAMPLER.draw(random);
            Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
            // A play that has just begun has no played time, and so shows as playing now.
            producer.send(SAMPLER.play(track, userId, now, 0).withPlayedMs(null));
        }
    }

    static List<Event> past(Instant now) {
        List<Event> events = new ArrayList<>(CATALOG);
        events.addAll(USERS);
        LocalDate today = LocalDate.ofInstant(now, UTC);
        today.minusDays(PAST_DAYS)
                .datesUntil(today.plusDays(1))
                .flatMap(date -> USERS.stream().flatMap(user -> day(user.id(), date).stream()))
                .filter(play -> !play.timestamp().isAfter(now))
                .forEach(events::add);
        return events;
    }

    private static List<Play> day(UUID userId, LocalDate date) {
        SplittableRandom random = Seeds.random(userId.getLeastSignificantBits(), date.toEpochDay());
        Instant midnight = date.atStartOfDay().toInstant(UTC);
        List<Play> plays = new ArrayList<>();
        if (date.getDayOfMonth() == 1) {
            // The current month is what a page shows first, so it is never empty.
            plays.addAll(session(userId, midnight, random));
        }
        double sessionProbability = userId.equals(USER_ID) ? 0.55 : 0.15;
        for (int hour = 6; hour < 24; hour += 5) {
            if (random.nextDouble() < sessionProbability) {
                plays.addAll(session(userId, midnight.plusSeconds(hour * 3600L + random.nextInt(5400)), random));
            }
        }
        return plays;
    }

    private static List<Play> session(UUID userId, Instant start, SplittableRandom random) {
        List<Play> plays = new ArrayList<>();
        boolean wholeAlbum = random.nextBoolean();
        int track = SAMPLER.draw(random);
        Instant began = start;
        for (int left = random.nextInt(3, 14); left > 0; left--) {
            int playedMs = SAMPLER.playedMs(track, random);
            plays.add(SAMPLER.play(track, userId, began, playedMs));
            began = began.plusMillis(playedMs);
            track = wholeAlbum ? SAMPLER.onAlbum(track, 1, random) : SAMPLER.draw(random);
        }
        return plays;
    }
}
