package playlog.load.workload;

import java.time.Instant;
import java.util.Iterator;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.LongStream;
import playlog.model.Play;
import playlog.model.User;

/** The events of one run in publication order, and the histories expected once they are stored. */
public final class Workload implements Iterable<Play> {
    private static final int LATE_ONE_IN = 50;

    /** How many of its user's events overtake a late one. A power of two. */
    private static final int LATE_BY = 4;

    /**
     * A prime above the maximum number of users is coprime to every user count, so its multiples visit each user once.
     */
    private static final long[] STRIDES = {2_147_483_659L, 2_654_435_761L, 3_266_489_917L, 4_294_967_291L};

    private final TrafficProfile profile;
    private final int users;
    private final long events;
    private final long runSeed;
    private final HistoryGenerator histories;

    public Workload(TrafficProfile profile, TrackSampler sampler, long seed, int users, long events, Instant end) {
        this.profile = profile;
        this.users = (int) Math.min(users, events);
        this.events = events;
        // Runs that differ in anything have different users, so one never finds another's plays.
        runSeed = Seeds.derive(
                seed, profile.toString().hashCode(), sampler.fingerprint(), this.users, events, end.toEpochMilli());
        histories = new HistoryGenerator(profile, sampler, runSeed, events == 0 ? 0 : eventsOf(0), end);
    }

    public int users() {
        return users;
    }

    public long events() {
        return events;
    }

    public UUID userId(int user) {
        return histories.userId(user);
    }

    public User profileOf(int user) {
        return new User(userId(user), SyntheticCatalog.personName(Seeds.random(runSeed, -1, user)));
    }

    public Play event(long position) {
        return profile == TrafficProfile.LIVE ? interleaved(position) : userByUser(position);
    }

    @Override
    public Iterator<Play> iterator() {
        return LongStream.range(0, events).mapToObj(this::event).iterator();
    }

    /** The user's plays as the API must return them: newest first, each once. */
    public Iterator<Play> history(int user) {
        Play[] previous = new Play[1];
        return LongStream.range(0, eventsOf(user))
                .mapToObj(age -> histories.play(user, age))
                .filter(play -> {
                    boolean repeat = play.equals(previous[0]);
                    previous[0] = play;
                    return !repeat;
                })
                .iterator();
    }

    private long eventsOf(int user) {
        return events / users + (user < events % users ? 1 : 0);
    }

    /** In each round every user sends one event, in an order that changes from round to round. */
    private Play interleaved(long position) {
        long round = position / users;
        long sending = Math.min(users, events - round * users);
        SplittableRandom order = Seeds.random(runSeed, -2, round);
        long stride = STRIDES[order.nextInt(STRIDES.length)] % sending;
        int user = (int) ((position % users * stride + order.nextLong(sending)) % sending);
        long count = eventsOf(user);
        long later = round | LATE_BY;
        boolean swapped = later < count && Seeds.derive(runSeed, -3, user, later) % LATE_ONE_IN == 0;
        return histories.play(user, count - 1 - (swapped ? round ^ LATE_BY : round));
    }

    private Play userByUser(long position) {
        long share = events / users;
        long inLongerHistories = events % users * (share + 1);
        boolean longer = position < inLongerHistories;
        long count = longer ? share + 1 : share;
        long offset = longer ? position : position - inLongerHistories;
        int user = (int) (offset / count + (longer ? 0 : events % users));
        return histories.play(user, count - 1 - offset % count);
    }
}
