package playlog.load.workload;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import playlog.model.Album;
import playlog.model.AlbumKey;
import playlog.model.Attributes;
import playlog.model.CatalogEvent;
import playlog.model.Play;
import playlog.model.PlayKey;
import playlog.model.Track;

/** Samples a catalog's tracks by popularity. Tracks are indexed in album order. */
public final class TrackSampler {
    static final int MIN_PLAY_MS = 5_000;
    static final int MAX_PLAY_MS = 480_000;

    private static final int DEFAULT_LENGTH_SECONDS = 210;
    private static final int SKIP_ONE_IN = 8;
    private static final int MAX_SKIP_MS = 30_000;

    /** The Zipf-Mandelbrot offset. Without it, the top track would get a tenth of all plays. */
    private static final double ZIPF_OFFSET = 5;

    /** Each user has one. */
    private static final List<Attributes> DEVICES = Stream.of("phone", "desktop", "speaker", "car")
            .map(device -> Attributes.of("{\"device\":\"" + device + "\"}"))
            .toList();

    private final List<Track> tracks;
    private final List<String> performers;
    private final int[] byPopularity;
    private final double logSpan;

    /** Albums name their tracks' performer. A track whose album is not among the events has none. */
    public TrackSampler(List<CatalogEvent> catalog) {
        Map<AlbumKey, String> performerOf = new HashMap<>();
        Map<AlbumKey, SortedMap<Integer, Track>> albums = new LinkedHashMap<>();
        for (CatalogEvent event : catalog) {
            if (event instanceof Album album) {
                performerOf.put(album.key(), album.performer());
            } else if (event instanceof Track track) {
                albums.computeIfAbsent(track.key().album(), _ -> new TreeMap<>())
                        .put(track.number(), track);
            }
        }
        tracks = albums.values().stream()
                .flatMap(album -> album.values().stream())
                .toList();
        performers = tracks.stream()
                .map(track -> performerOf.getOrDefault(track.key().album(), ""))
                .toList();
        List<Integer> ranking =
                new ArrayList<>(IntStream.range(0, tracks.size()).boxed().toList());
        Collections.shuffle(ranking, new Random(1));
        byPopularity = ranking.stream().mapToInt(Integer::intValue).toArray();
        logSpan = StrictMath.log1p(tracks.size() / ZIPF_OFFSET);
    }

    public static TrackSampler synthetic() {
        return new TrackSampler(SyntheticCatalog.of(400));
    }

    public int size() {
        return tracks.size();
    }

    /** A hash of the catalog: it differs between samplers that would give different plays. */
    long fingerprint() {
        return Seeds.derive(tracks.toString().hashCode(), performers.hashCode());
    }

    /** Draws a track by inverse transform sampling of the Zipf-Mandelbrot distribution with exponent 1. */
    int draw(SplittableRandom random) {
        int rank = (int) (ZIPF_OFFSET * StrictMath.expm1(random.nextDouble() * logSpan));
        return byPopularity[Math.min(rank, byPopularity.length - 1)];
    }

    /** The track {@code step} places further on its album or, past the album's end, a new draw. */
    int onAlbum(int track, int step, SplittableRandom random) {
        int other = track + step;
        boolean sameAlbum = other >= 0
                && other < tracks.size()
                && tracks.get(other)
                        .key()
                        .album()
                        .equals(tracks.get(track).key().album());
        return sameAlbum ? other : draw(random);
    }

    /** The time played: the whole track, unless it is skipped. */
    int playedMs(int track, SplittableRandom random) {
        long whole = 1000L * requireNonNullElse(tracks.get(track).length(), DEFAULT_LENGTH_SECONDS);
        long played =
                random.nextInt(SKIP_ONE_IN) == 0 ? Math.min(whole, random.nextInt(MIN_PLAY_MS, MAX_SKIP_MS)) : whole;
        return (int) Math.min(played, MAX_PLAY_MS);
    }

    Play play(int track, UUID userId, Instant began, int playedMs) {
        Track played = tracks.get(track);
        return new Play(
                        userId,
                        new PlayKey(
                                began,
                                played.title(),
                                performers.get(track),
                                played.albumTitle(),
                                played.albumYear(),
                                played.number()))
                .withLength(played.length())
                .withPlayedMs(playedMs)
                .withTrackId("track:" + track)
                .withAttributes(DEVICES.get(Math.floorMod(userId.hashCode(), DEVICES.size())));
    }
}
