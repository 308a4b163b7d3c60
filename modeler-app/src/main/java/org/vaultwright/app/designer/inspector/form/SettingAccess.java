package org.vaultwright.app.designer.inspector.form;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.shape.RecordComponents;

/** One value somewhere in the project, always read afresh. Writing it is an edit, and may throw {@link RefusedEdit}. */
public final class SettingAccess<T> {
    private final Supplier<Place> place;
    private final Supplier<T> reader;
    private final Writer<T> writer;

    public interface Writer<T> {
        /** Writes that follow each other with an equal {@code run} are one step to undo. */
        void write(T value, @Nullable Object run);
    }

    public interface NullableGetter<O, V> {
        @Nullable
        V get(O owner);
    }

    public interface NullableWither<O, V> {
        O with(O owner, @Nullable V value);
    }

    public SettingAccess(Supplier<Place> place, Supplier<T> reader, Writer<T> writer) {
        this.place = place;
        this.reader = reader;
        this.writer = writer;
    }

    /** The element at a position. Once the list is too short for it, it keeps its last value and takes no other. */
    public static <E> SettingAccess<E> element(SettingAccess<List<E>> list, int position, Function<E, Place> place) {
        Supplier<E> reader = lasting(() -> list.get().stream().skip(position).findFirst());
        return new SettingAccess<>(() -> place.apply(reader.get()), reader, (value, run) -> {
            List<E> elements = new ArrayList<>(list.get());
            if (position < elements.size()) {
                elements.set(position, value);
                list.set(List.copyOf(elements), run);
            }
        });
    }

    /** Reads what is there now or, in the moment between its removal and its editor's, what was there last. */
    public static <V> Supplier<V> lasting(Supplier<Optional<V>> reader) {
        return new Supplier<>() {
            private V last = reader.get().orElseThrow();

            @Override
            public V get() {
                last = reader.get().orElse(last);
                return last;
            }
        };
    }

    public Place place() {
        return place.get();
    }

    public T get() {
        return reader.get();
    }

    public void set(T value) {
        set(value, null);
    }

    public void set(T value, @Nullable Object run) {
        writer.write(value, run);
    }

    public void change(UnaryOperator<T> change) {
        set(change.apply(get()));
    }

    /** The record's component of this name, which a file writes under the same key. */
    public <V> SettingAccess<V> at(String key, Function<T, V> getter) {
        return at(key, getter, (owner, value) -> RecordComponents.with(owner, key, value));
    }

    public <V> SettingAccess<Optional<V>> optional(String key, NullableGetter<T, V> getter) {
        return optional(key, getter, (owner, value) -> RecordComponents.with(owner, key, value));
    }

    /** For a setting whose change takes others of its record along. */
    public <V> SettingAccess<V> at(String key, Function<T, V> getter, BiFunction<T, V, T> wither) {
        return inline(getter, wither).placed(() -> place().at(key));
    }

    public <V> SettingAccess<Optional<V>> optional(
            String key, NullableGetter<T, V> getter, NullableWither<T, V> wither) {
        return at(
                key,
                owner -> Optional.ofNullable(getter.get(owner)),
                (owner, value) -> wither.with(owner, value.orElse(null)));
    }

    /** A component that has no key of its own. */
    public <V> SettingAccess<V> inline(Function<T, V> getter, BiFunction<T, V, T> wither) {
        return new SettingAccess<>(
                place, () -> getter.apply(get()), (value, run) -> set(wither.apply(get(), value), run));
    }

    public SettingAccess<T> placed(Supplier<Place> elsewhere) {
        return new SettingAccess<>(elsewhere, reader, writer);
    }

    /** The same value, changed by an edit that reaches further, as a rename does. */
    public SettingAccess<T> writtenBy(Consumer<T> edit) {
        return new SettingAccess<>(place, reader, (value, run) -> edit.accept(value));
    }
}
