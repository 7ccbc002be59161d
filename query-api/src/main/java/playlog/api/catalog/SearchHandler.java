package playlog.api.catalog;

import io.netty.handler.codec.http.HttpResponseStatus;
import playlog.api.http.Problem;
import playlog.api.http.QueryParameters;
import playlog.api.paging.PagedList;
import playlog.api.paging.PagedList.Kind;
import playlog.api.routing.ApiRequest;
import playlog.cassandra.KeyspaceSession;
import playlog.cassandra.search.NameSearch;
import playlog.format.Field;
import playlog.format.InvalidEventException;
import playlog.format.RawFields;
import reactor.core.publisher.Mono;

/** Finds the catalog's names by their beginning. */
final class SearchHandler {
    private static final Kind<NameSearch.Match> RESULTS = new Kind<>(
            "results",
            (json, match) -> {
                json.writeStringField("type", match.name().type().key());
                json.writeStringField("name", match.name().name());
            },
            (last, _) -> last.pageKey());

    private final NameSearch names;

    SearchHandler(KeyspaceSession database) {
        names = new NameSearch(database);
    }

    Mono<Void> search(ApiRequest request) {
        String text = text(request.query());
        PagedList<NameSearch.Match> list = new PagedList<>(
                "search " + text, RESULTS, (after, count, maySlice) -> names.find(text, after, count, maySlice));
        return request.responder()
                .page(list, request.query())
                .onErrorMap(
                        NameSearch.TooManyRepeatsException.class,
                        _ -> new Problem(
                                HttpResponseStatus.UNPROCESSABLE_ENTITY,
                                "More than %d names in a row have an ampersand after this text. Search for more of the name."
                                        .formatted(NameSearch.MAX_REPEATS)));
    }

    /** A query obeys the rules of a name. */
    private static String text(QueryParameters query) {
        try {
            return new RawFields().set(Field.NAME, query.string("q")).requiredText(Field.NAME);
        } catch (InvalidEventException e) {
            throw Problem.invalid("q", e.problem());
        }
    }
}
