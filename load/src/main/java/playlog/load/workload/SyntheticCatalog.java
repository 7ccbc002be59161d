package playlog.load.workload;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import playlog.model.Album;
import playlog.model.CatalogEvent;
import playlog.model.Performer;
import playlog.model.Track;

/** A deterministic catalog of fictional performers, albums and tracks. */
final class SyntheticCatalog {
    private static final List<String> GIVEN_NAMES = words(
            "Ada Amara Björn Cass Dara Elio Femi Greta Hana Idris Inès Jonah Kenji Lena Mateo Noor Odile Priya Rafa Sunny Theo Wren Yara Zoë");
    private static final List<String> FAMILY_NAMES = words(
            "Abara Bellweather Castellan Dunmore Eskildsen Fontaine Halloran Iwasaki Kowalczyk Lindqvist Marchetti Núñez O'Dwyer Okonkwo Quill Rosales Thackeray Varga");
    private static final List<String> ADJECTIVES = words(
            "Amber Borrowed Broken Copper Distant Electric Endless Faded Golden Hollow Little Lonely Midnight Neon Northern Paper Quiet Restless Scarlet Secret Silver Slow Velvet Wild");
    private static final List<String> NOUNS = words(
            "Avenue Bridge Canyon Comet Engine Garden Harbour Heart Highway Horizon Island Lantern Letter Mirror Morning Orchard Parade River Satellite Shadow Signal Sparrow Summer Tide Window Wire");
    private static final List<String> VERBS =
            words("Chasing Counting Crossing Finding Following Leaving Losing Painting Remembering Waking");
    private static final List<String> PLACES =
            words("Lisbon Osaka Memphis Marseille Lagos Reykjavík Havana Glasgow Montréal Tangier");
    private static final List<String> COUNTRIES =
            words("Australia Brazil Canada England France Ireland Japan Nigeria Sweden USA");
    private static final List<String> GENRES = words("Rock Pop Jazz Folk Electronic Soul Hip-Hop Blues");

    private final SplittableRandom random = new SplittableRandom(1);
    private final Set<String> taken = new HashSet<>();
    private final List<CatalogEvent> events = new ArrayList<>();

    private SyntheticCatalog() {}

    /** The word lists have names for about 500 performers. */
    static List<CatalogEvent> of(int performers) {
        SyntheticCatalog catalog = new SyntheticCatalog();
        for (int i = 0; i < performers; i++) {
            catalog.addPerformer();
        }
        return catalog.events;
    }

    static String personName(SplittableRandom random) {
        return pick(GIVEN_NAMES, random) + " " + pick(FAMILY_NAMES, random);
    }

    private void addPerformer() {
        int debut = random.nextInt(1965, 2012);
        String country = pick(COUNTRIES);
        Performer performer = random.nextBoolean()
                ? new Performer(unique(this::bandName), Performer.BAND, country, null, null, debut - 2)
                : new Performer(unique(() -> personName(random)), Performer.MUSICIAN, country, debut - 23, null, null);
        events.add(performer);
        String genre = pick(GENRES);
        for (int left = random.nextInt(2, 5), year = debut; left > 0; left--, year += random.nextInt(1, 5)) {
            addAlbum(new Album(unique(this::title), year, performer.name(), genre));
        }
    }

    private void addAlbum(Album album) {
        events.add(album);
        int tracks = random.nextInt(8, 13);
        for (int number = 1; number <= tracks; number++) {
            events.add(new Track(album.title(), album.year(), number, title(), random.nextInt(130, 340)));
        }
    }

    private String bandName() {
        return switch (random.nextInt(4)) {
            case 0 -> pick(GIVEN_NAMES) + " & the " + pick(NOUNS) + "s";
            case 1 -> pick(PLACES) + " " + pick(NOUNS) + " Club";
            default -> "The " + pick(ADJECTIVES) + " " + pick(NOUNS) + "s";
        };
    }

    private String title() {
        return switch (random.nextInt(6)) {
            case 0 -> pick(VERBS) + " the " + pick(NOUNS);
            case 1 -> pick(NOUNS) + "s of " + pick(PLACES);
            case 2 -> "One More " + pick(ADJECTIVES) + " " + pick(NOUNS);
            case 3 -> pick(VERBS) + " " + pick(GIVEN_NAMES);
            default -> pick(ADJECTIVES) + " " + pick(NOUNS);
        };
    }

    private String unique(Supplier<String> names) {
        String name = names.get();
        while (!taken.add(name)) {
            name = names.get();
        }
        return name;
    }

    private String pick(List<String> words) {
        return pick(words, random);
    }

    private static String pick(List<String> words, SplittableRandom random) {
        return words.get(random.nextInt(words.size()));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }
}
