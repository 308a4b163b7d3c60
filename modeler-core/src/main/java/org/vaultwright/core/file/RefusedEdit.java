package org.vaultwright.core.file;

/** An edit that can't be made. The message tells the user why. */
public final class RefusedEdit extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RefusedEdit(String message) {
        super(message);
    }
}
