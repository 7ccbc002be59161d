package playlog.cassandra.catalog;

import static playlog.cassandra.select.PreparedSelect.keyInt;
import static playlog.cassandra.select.PreparedSelect.text;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import java.util.List;
import playlog.model.Album;

/** An album as each of its three tables holds it. */
public final class AlbumRows {
    public static final String COLUMNS = "title, year, performer, genre, performers";

    private static final TypeCodec<List<String>> TEXTS = TypeCodecs.listOf(TypeCodecs.TEXT);

    private AlbumRows() {}

    /** The row must begin with {@link #COLUMNS}. */
    public static Album album(Row row) {
        String performer = text(row, 2);
        List<String> several = row.get(4, TEXTS);
        // Releases before schema version 4 replace the performer and leave the list as it was.
        return new Album(
                text(row, 0),
                keyInt(row, 1),
                several != null && several.contains(performer) ? several : List.of(performer),
                row.getString(3));
    }

    /** The value of the column {@code performers}. */
    static List<String> several(Album album) {
        return album.performers().size() > 1 ? album.performers() : List.of();
    }
}
