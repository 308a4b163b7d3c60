package org.vaultwright.core.run;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Lets any thread stop a piece of work and the statements that it is waiting for, and hear what holds it up. */
public final class Cancellation {
    private static final Duration REPEAT = Duration.ofMillis(200);

    private final CountDownLatch cancelled = new CountDownLatch(1);
    private final Set<Runnable> interruptions = ConcurrentHashMap.newKeySet();

    private volatile Consumer<String> waitListener = message -> {};

    /** The listener is told, from any thread, whenever the work begins to wait for someone else. */
    public void onWait(Consumer<String> listener) {
        waitListener = listener;
    }

    public void tellOfWait(String message) {
        waitListener.accept(message);
    }

    /** Returns at once. The work then ends with a {@link Failure}, or with a report that says so. */
    public void cancel() {
        cancelled.countDown();
        Thread thread = new Thread(this::interruptAll, "vaultwright-cancel");
        thread.setDaemon(true);
        thread.start();
    }

    public boolean isCancelled() {
        return cancelled.getCount() == 0;
    }

    public void check() {
        if (isCancelled()) {
            throw new Failure("Cancelled.");
        }
    }

    /** Waits, unless the work is cancelled meanwhile. */
    public void pause(Duration time) {
        try {
            if (cancelled.await(time.toMillis(), TimeUnit.MILLISECONDS)) {
                check();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            cancel();
            check();
        }
    }

    void watch(Runnable interruption) {
        interruptions.add(interruption);
    }

    void forget(Runnable interruption) {
        interruptions.remove(interruption);
    }

    /** An engine ignores a request that arrives just before the statement does, so it is repeated. */
    private void interruptAll() {
        while (!interruptions.isEmpty()) {
            interruptions.forEach(Runnable::run);
            LockSupport.parkNanos(REPEAT.toNanos());
        }
    }
}
