package org.vaultwright.codegen.dialect;

import org.vaultwright.core.model.value.Name;

final class Databricks extends Spark {

    @Override
    public Name engine() {
        return Name.of("databricks");
    }

    /** Unity Catalog manages no plain Parquet tables. */
    @Override
    protected String storage(boolean isStaging) {
        return super.storage(false);
    }
}
