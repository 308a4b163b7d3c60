package org.vaultwright.core.model.project;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** How to reach a database. Every setting is text, since any may be a {@code ${VARIABLE}}; empty means not set. */
@RecordBuilder
public record ConnectionSettings(
        Name name,
        String description,
        String engine,
        String file,
        String host,
        String port,
        String account,
        String database,
        String catalog,
        String httpPath,
        String warehouse,
        String role,
        String user,
        String password,
        String privateKeyFile,
        String privateKeyPassword,
        String token,
        String clientId,
        String clientSecret,
        String authenticator,
        String stagingFolder,
        String url,
        String driver,
        @Keyed List<Property> properties)
        implements Named, ConnectionSettingsBuilder.With {
    public static final ConnectionSettings BLANK = new ConnectionSettings(
            Name.EMPTY,
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            "",
            List.of());

    /** A setting that is handed to the driver as it is. */
    public record Property(String key, @Shorthand String value) {
        public static final Property BLANK = new Property("", "");

        private static final Pattern SECRET_KEY = Pattern.compile("(?i)pass|pwd|token|secret|private_?key|credential");

        public boolean isSecret() {
            return SECRET_KEY.matcher(key).find();
        }
    }

    /** The values that no file, log or message may show. */
    public List<String> secrets() {
        return Stream.concat(
                        Stream.of(password, privateKeyPassword, token, clientSecret),
                        properties.stream().filter(Property::isSecret).map(Property::value))
                .filter(secret -> !secret.isEmpty())
                .toList();
    }

    /** The same connection with a change made to each of its settings. */
    public ConnectionSettings map(UnaryOperator<String> change) {
        return new ConnectionSettings(
                name,
                description,
                change.apply(engine),
                change.apply(file),
                change.apply(host),
                change.apply(port),
                change.apply(account),
                change.apply(database),
                change.apply(catalog),
                change.apply(httpPath),
                change.apply(warehouse),
                change.apply(role),
                change.apply(user),
                change.apply(password),
                change.apply(privateKeyFile),
                change.apply(privateKeyPassword),
                change.apply(token),
                change.apply(clientId),
                change.apply(clientSecret),
                change.apply(authenticator),
                change.apply(stagingFolder),
                change.apply(url),
                change.apply(driver),
                properties.stream()
                        .map(each -> new Property(each.key(), change.apply(each.value())))
                        .toList());
    }

    /** Only the name, so that no message or log can show a secret. */
    @Override
    public String toString() {
        return name.text();
    }
}
