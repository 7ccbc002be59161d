package playlog.api.routing;

import playlog.api.auth.Principal;
import playlog.api.http.QueryParameters;
import playlog.api.paging.Responder;
import playlog.format.UserIds;
import playlog.model.UserId;

/** An authenticated request, as its route's handler sees it. */
public record ApiRequest(
        RequestTarget target, QueryParameters query, String accept, Principal principal, Responder responder) {

    /** The user in the path. Throws a 403 unless the principal may read that user's data. */
    public UserId authorizedUser(UserIds ids) {
        return principal.authorize(target.user(ids), ids);
    }
}
