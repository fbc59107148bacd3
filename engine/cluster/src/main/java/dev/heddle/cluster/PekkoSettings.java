package dev.heddle.cluster;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pekko.actor.Address;

/**
 * Turns what a node's builder is told into Pekko's configuration. It ignores any {@code application.conf}, which is for
 * the user's own actor system.
 */
final class PekkoSettings {
    static final String SYSTEM = "heddle";
    private static final String ARTERY = "pekko.remote.artery.";
    private static final Pattern ADDRESS = Pattern.compile("(\\[[0-9a-fA-F:.]+]|[\\w.-]+):(\\d{1,5})");

    private final Map<String, Object> values = new HashMap<>(Map.of(
            ARTERY + "canonical.hostname",
            "127.0.0.1",
            ARTERY + "canonical.port",
            0,
            "heddle.worlds.thread-pool-executor.fixed-pool-size",
            Runtime.getRuntime().availableProcessors()));
    private Config overrides = ConfigFactory.empty();
    private List<Address> seeds = List.of();
    private boolean hasAddress;

    private static Address parse(String address) {
        Matcher parts = ADDRESS.matcher(address.strip());
        if (!parts.matches()
                || Integer.parseInt(parts.group(2)) > 65_535
                || Set.of("0.0.0.0", "[::]").contains(parts.group(1))) {
            throw new IllegalArgumentException(
                    "'" + address
                            + "' is no address of a node. Give the host by which the others reach it and a port, as in 10.0.0.7:2552.");
        }
        return new Address("pekko", SYSTEM, parts.group(1).toLowerCase(Locale.ROOT), Integer.parseInt(parts.group(2)));
    }

    static String nameOf(Address address) {
        return address.getHost().orElseThrow() + ":" + address.getPort().orElseThrow();
    }

    void listenOn(String address) {
        Address parsed = parse(address);
        values.put(ARTERY + "canonical.hostname", parsed.getHost().orElseThrow());
        values.put(ARTERY + "canonical.port", parsed.getPort().orElseThrow());
        hasAddress = true;
    }

    void seeds(List<String> addresses) {
        seeds = addresses.stream().map(PekkoSettings::parse).toList();
    }

    List<Address> seeds() {
        return seeds;
    }

    void threads(int count) {
        values.put("heddle.worlds.thread-pool-executor.fixed-pool-size", count);
    }

    void tls(Path keyStore, Path trustStore, String password) {
        for (Path store : List.of(keyStore, trustStore)) {
            if (!Files.isReadable(store)) {
                throw new IllegalArgumentException(store + " cannot be read. Give a PKCS #12 file.");
            }
        }
        values.put(ARTERY + "transport", "tls-tcp");
        values.put(
                ARTERY + "ssl.config-ssl-engine",
                Map.of(
                        "key-store",
                        keyStore.toString(),
                        "trust-store",
                        trustStore.toString(),
                        "key-store-password",
                        password,
                        "key-password",
                        password,
                        "trust-store-password",
                        password,
                        "hostname-verification",
                        true));
    }

    void override(String hocon) {
        try {
            overrides = ConfigFactory.parseString(hocon).withFallback(overrides);
        } catch (ConfigException malformed) {
            throw new IllegalArgumentException("The settings are not HOCON. " + malformed.getMessage(), malformed);
        }
    }

    Config toConfig(Database database, Release release) {
        if (!seeds.isEmpty() && !hasAddress) {
            throw new IllegalStateException(
                    "A node with seeds needs an address by which the others reach it. Call listenOn.");
        }
        if (!seeds.isEmpty() && database.isEmbedded()) {
            throw new IllegalStateException(
                    "The nodes of a cluster must share one database. Call database with the URL of PostgreSQL.");
        }
        Map<String, Object> all = new HashMap<>(values);
        all.put("jdbc-journal.slick", database.slickSettings());
        if (release.isNumbered()) {
            // While releases are mixed, sharding then moves worlds only towards the newest.
            all.put("pekko.cluster.app-version", release.name() + ".0.0");
        }
        return overrides
                .withFallback(ConfigFactory.parseMap(all))
                .withFallback(ConfigFactory.parseResources(PekkoSettings.class, "pekko.conf"))
                .withFallback(ConfigFactory.defaultReferenceUnresolved(PekkoSettings.class.getClassLoader()))
                .resolve();
    }
}
