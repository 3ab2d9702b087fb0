package recorder;

import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;

/** The metastore's database, which lives in memory. */
final class Metastore {
  static final String URL = "jdbc:derby:memory:metastore;create=true";

  /** The script that creates its tables. Without one, Hive creates them on demand. */
  static final String SCHEMA = System.getProperty("recorder.schema");

  private Metastore() {}

  static void createSchema() throws Exception {
    if (SCHEMA == null) {
      return;
    }
    String script = String.join("\n", Files.readAllLines(Paths.get(SCHEMA))).replaceAll("--.*", "");
    try (Connection connection = DriverManager.getConnection(URL, "APP", "mine");
        Statement statement = connection.createStatement()) {
      for (String sql : script.trim().split(";\\s*")) {
        statement.execute(sql);
      }
    }
  }

  /** Where the metastore has put each table, which need not be where it was asked to. */
  static Map<String, String> locations(HiveConf conf, String[] tables) throws HiveException {
    Map<String, String> locations = new LinkedHashMap<>();
    for (String name : tables) {
      String[] parts = (name.contains(".") ? name : "default." + name).split("\\.");
      Table table = Hive.get(conf).getTable(parts[0], parts[1]);
      locations.put(name, table.getPath().toUri().getPath());
    }
    Hive.closeCurrent();
    return locations;
  }
}
