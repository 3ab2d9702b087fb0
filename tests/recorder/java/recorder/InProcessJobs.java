package recorder;

import java.io.IOException;
import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;

/** Hadoop's local job runner under another name. For the name `local`, Hive 0.13 starts a new process. */
public final class InProcessJobs extends ClientProtocolProvider {
  static final String NAME = "in-process";

  @Override
  public ClientProtocol create(Configuration conf) throws IOException {
    if (!NAME.equals(conf.get("mapreduce.framework.name"))) {
      return null;
    }
    conf.setInt("mapreduce.job.maps", 1);
    return new LocalJobRunner(conf);
  }

  @Override
  public ClientProtocol create(InetSocketAddress address, Configuration conf) {
    return null;
  }

  @Override
  public void close(ClientProtocol client) {}
}
