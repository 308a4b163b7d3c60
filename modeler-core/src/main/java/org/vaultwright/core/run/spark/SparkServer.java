package org.vaultwright.core.run.spark;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** What differs between the ways in which a Spark cluster is reached. */
interface SparkServer {

    /** A new session, with the settings that the product's SQL takes for granted. */
    Connection connect() throws SQLException;

    /** A session whose queries of constants need no executor, and so are answered while the cluster is busy. */
    default Connection connectForConstants() throws SQLException {
        return connect();
    }

    /** Empty if the connection names no place where the cluster can read files. */
    Optional<UploadFolder> uploadFolder();

    interface UploadFolder {
        /** Gives the path by which the cluster reads the new file. */
        String put(Connection session, String name, byte[] content) throws SQLException;

        void remove(Connection session, String name) throws SQLException;
    }
}
