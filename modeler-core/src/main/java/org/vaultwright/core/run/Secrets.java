package org.vaultwright.core.run;

import static java.util.Comparator.comparingInt;
import static java.util.function.Predicate.not;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.model.ConnectionSettings;

/** Keeps a connection's secrets out of what its driver says. */
public final class Secrets {
    private static final Pattern SECRET_KEY = Pattern.compile("(?i)pass|pwd|token|secret|private_?key|credential");

    private Secrets() {}

    public static boolean isSecret(ConnectionSettings.Property property) {
        return SECRET_KEY.matcher(property.key()).find();
    }

    static String hidden(String message, ConnectionSettings settings) {
        return Stream.concat(
                        Stream.of(Setting.values()).filter(Setting::isSecret).map(setting -> setting.of(settings)),
                        settings.properties().stream()
                                .filter(Secrets::isSecret)
                                .map(ConnectionSettings.Property::value))
                .filter(not(String::isEmpty))
                .sorted(comparingInt(String::length).reversed())
                .reduce(message, (text, secret) -> text.replace(secret, "***"));
    }
}
