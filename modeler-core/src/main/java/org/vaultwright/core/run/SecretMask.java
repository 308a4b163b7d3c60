package org.vaultwright.core.run;

import static java.util.Comparator.comparingInt;

import org.vaultwright.core.model.project.ConnectionSettings;

/** Keeps a connection's secrets out of what its driver says. */
final class SecretMask {
    private SecretMask() {}

    static String hidden(String message, ConnectionSettings settings) {
        return settings.secrets().stream()
                .sorted(comparingInt(String::length).reversed())
                .reduce(message, (text, secret) -> text.replace(secret, "***"));
    }
}
