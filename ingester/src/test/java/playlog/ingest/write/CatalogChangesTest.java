package playlog.ingest.write;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import playlog.cassandra.catalog.CatalogVersion;
import playlog.model.Album;
import playlog.model.CatalogDelete;
import playlog.model.CatalogEvent;
import playlog.model.CatalogKey;
import playlog.model.CatalogName;
import playlog.model.Performer;
import playlog.model.Track;

class CatalogChangesTest {
    private static final List<String> TEXTS = List.of("A", "B", "C");

    /** Any version may have been written before, with all its copies and names. */
    @Property(seed = "1", tries = 2000)
    void onlyTheNewestVersionsRemainWhateverTheOrder(@ForAll("events") List<CatalogEvent> log, @ForAll Random random) {
        Map<CatalogKey, CatalogEvent> model = new HashMap<>();
        List<CatalogVersion> versions = new ArrayList<>();
        for (CatalogEvent event : log) {
            model.put(event.key(), event);
            versions.addAll(Collections.nCopies(1 + random.nextInt(2), new CatalogVersion(event, versions.size())));
        }
        Collections.shuffle(versions, random);

        CatalogChanges changes = new CatalogChanges(versions);

        assertThat(changes.newest).map(CatalogVersion::entry).containsExactlyInAnyOrderElementsOf(model.values());
        assertThat(changes.deleted.keySet())
                .isEqualTo(Maps.filterValues(model, CatalogDelete.class::isInstance)
                        .keySet());
        assertThat(changes.staleCopies.keySet()).isEqualTo(Sets.difference(copies(log), copies(model.values())));
        assertThat(changes.namesInUse.keySet()).isEqualTo(names(model.values()));
        assertThat(Sets.union(changes.namesOfStaleCopies.keySet(), changes.namesOfDeletedKeys.keySet()))
                .containsAll(Sets.difference(names(log), names(model.values())))
                .noneMatch(changes.namesInUse::containsKey);
    }

    @Provide
    Arbitrary<List<CatalogEvent>> events() {
        Arbitrary<String> texts = Arbitraries.of(TEXTS);
        Arbitrary<Integer> numbers = Arbitraries.of(1, 2);
        Arbitrary<CatalogEvent> entries = Arbitraries.oneOf(
                texts.map(name -> new Performer(name, null, null, null, null, null)),
                Combinators.combine(
                                texts,
                                numbers,
                                texts.list().uniqueElements().ofMinSize(1).ofMaxSize(2),
                                texts.injectNull(0.3))
                        .as(Album::new),
                Combinators.combine(texts, numbers, numbers, texts, numbers).as(Track::new));
        return Arbitraries.oneOf(entries, entries, entries.map(entry -> new CatalogDelete(entry.key())))
                .list()
                .ofMaxSize(30);
    }

    private static Set<CatalogName> names(Collection<CatalogEvent> entries) {
        return entries.stream().flatMap(entry -> CatalogName.of(entry).stream()).collect(toSet());
    }

    private static Set<CatalogChanges.Copy> copies(Collection<CatalogEvent> entries) {
        return entries.stream()
                .filter(entry -> !(entry instanceof Performer))
                .flatMap(entry -> CatalogName.of(entry).stream()
                        .filter(name -> name.type() != CatalogName.Type.ALBUM)
                        .map(name -> new CatalogChanges.Copy(entry.key(), name)))
                .collect(toSet());
    }
}
