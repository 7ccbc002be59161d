package playlog.api.routing;

import java.util.UUID;
import playlog.api.auth.Principal;
import playlog.api.http.QueryParameters;
import playlog.api.paging.Responder;

/** An authenticated request, as its route's handler sees it. */
public record ApiRequest(
        RequestTarget target, QueryParameters query, String accept, Principal principal, Responder responder) {

    /** The user in the path. Throws a 403 unless the principal may read that user's data. */
    public UUID authorizedUser() {
        return principal.authorize(target.user());
    }
}
