package playlog.api.auth;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import java.net.URL;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import playlog.api.http.Problem;
import playlog.cli.FailureException;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Verifies users' JWTs against the issuer's public keys. */
final class JwtVerifier {
    private static final Logger LOG = LoggerFactory.getLogger(JwtVerifier.class);
    private static final int FETCH_TIMEOUT_MILLIS = 2000;
    private static final int MAX_KEY_SET_BYTES = 1024 * 1024;

    /** Tokens with unknown key ids make us fetch the keys at most twice in this time. */
    private static final Duration FETCH_INTERVAL = Duration.ofSeconds(5);

    private record Verified(Principal principal, Instant expiry) {}

    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
    private final AtomicBoolean keysMissing = new AtomicBoolean();

    /** Checking a signature costs as much as a whole page, so the result is kept for a minute. */
    private final Cache<String, Verified> verified = Caffeine.newBuilder()
            .maximumWeight(4 * 1024 * 1024)
            .weigher((String token, Verified result) -> token.length())
            .expireAfterWrite(Duration.ofMinutes(1))
            .executor(Runnable::run)
            .build();

    JwtVerifier(URL keySet, String issuer, String audience) {
        Set<JWSAlgorithm> publicKeyAlgorithms = new HashSet<>(JWSAlgorithm.Family.RSA);
        publicKeyAlgorithms.addAll(JWSAlgorithm.Family.EC);
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(
                publicKeyAlgorithms,
                JWKSourceBuilder.create(
                                keySet,
                                new DefaultResourceRetriever(
                                        FETCH_TIMEOUT_MILLIS, FETCH_TIMEOUT_MILLIS, MAX_KEY_SET_BYTES))
                        .refreshAheadCache(false)
                        .rateLimited(FETCH_INTERVAL.toMillis())
                        .build()));
        // A type is a media type whose "application/" may be left out (RFC 7515), and a token need not have one.
        processor.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(
                JOSEObjectType.JWT,
                new JOSEObjectType("application/jwt"),
                new JOSEObjectType("at+jwt"),
                new JOSEObjectType("application/at+jwt"),
                null));
        processor.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(
                audience, new JWTClaimsSet.Builder().issuer(issuer).build(), Set.of("sub", "exp")));
    }

    Mono<Principal> authenticate(String token) {
        Verified known = verified.getIfPresent(token);
        // Fetching the keys blocks.
        Mono<Verified> result = known != null
                ? Mono.just(known)
                : Mono.fromSupplier(() -> verify(token)).subscribeOn(Schedulers.boundedElastic());
        return result.flatMap(found -> Instant.now().isBefore(found.expiry())
                ? Mono.just(found.principal())
                : Mono.error(Authenticator.invalidToken()));
    }

    private Verified verify(String token) {
        try {
            JWTClaimsSet claims = processor.process(token, null);
            keysMissing.set(false);
            Verified result = new Verified(
                    new Principal(requireNonNullElse(claims.getSubject(), "")),
                    claims.getExpirationTime().toInstant());
            verified.put(token, result);
            return result;
        } catch (RateLimitReachedException _) {
            throw keysMissing.get() ? noKeys() : Authenticator.invalidToken();
        } catch (KeySourceException e) {
            if (!keysMissing.getAndSet(true)) {
                LOG.warn("Cannot get the keys that verify JWTs ({}). Check --jwks.", FailureException.rootMessage(e));
            }
            throw noKeys();
        } catch (ParseException | BadJOSEException | JOSEException | RuntimeException _) {
            throw Authenticator.invalidToken();
        }
    }

    private static Problem noKeys() {
        return Problem.unavailable("The keys that verify tokens cannot be fetched.");
    }
}
