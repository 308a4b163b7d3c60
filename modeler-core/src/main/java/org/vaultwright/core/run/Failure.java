package org.vaultwright.core.run;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.vaultwright.core.finding.Finding;

/** Something that is the user's to mend. The message names the cause and what to do, and holds no secret. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Finding> findings;

    public Failure(String message) {
        this(message, List.of());
    }

    /** It keeps no cause, since a driver's exception may quote a secret. */
    public Failure(String message, List<Finding> findings) {
        super(message);
        this.findings = findings;
    }

    @Override
    public String getMessage() {
        return requireNonNullElse(super.getMessage(), "");
    }

    /** The faults in the project's files that are behind it, if any are. */
    public List<Finding> findings() {
        return findings;
    }
}
