package org.vaultwright.core.resolved;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;

public record IdentityMapTable(
        ModelLocation home,
        IdentityMap card,
        HubTable hub,
        ActiveLink sameAs,
        Column master,
        Column duplicate,
        Since since)
        implements Table {
    public static final Name RAW = Name.of("hk_raw");
    public static final Name DURABLE = Name.of("hk_durable");
    public static final Name MASTER = Name.of("hk_master");
    public static final Name VALID_FROM = Name.of("valid_from");
    public static final Name LOAD_DATE = Name.of("load_ts");

    /** From when a raw key belongs to its durable key. */
    public sealed interface Since {}

    public record Always() implements Since {}

    public record LinkLoadDate() implements Since {}

    public record SatelliteColumn(SatelliteTable satellite, Column column) implements Since {}

    @Override
    public List<Column> columns() {
        CardId link = sameAs.link().id();
        return List.of(
                duplicate.carried(link, RAW, Column.Role.HASH_KEY),
                master.carried(link, DURABLE, Column.Role.FOREIGN_HASH),
                master.carried(link, MASTER, Column.Role.FOREIGN_HASH),
                Column.of(VALID_FROM, DataType.TIMESTAMP, Column.Role.VALID_FROM),
                Column.of(LOAD_DATE, DataType.TIMESTAMP, Column.Role.LOAD_DATE));
    }

    @Override
    public List<Table> reads() {
        Stream<Table> dated = since instanceof SatelliteColumn column ? Stream.of(column.satellite()) : Stream.empty();
        return TableLists.distinct(Stream.concat(sameAs.tables(), dated));
    }
}
