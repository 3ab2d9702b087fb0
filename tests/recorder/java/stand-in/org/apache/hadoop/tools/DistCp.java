package org.apache.hadoop.tools;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.Tool;
import org.apache.log4j.Logger;

/**
 * Stand-in for hadoop-distcp. Hive's decision to launch distcp is real;
 * the job is replaced by a plain copy with the layout of `distcp -update`.
 */
public class DistCp extends Configured implements Tool {
  public DistCp() {}

  public DistCp(Configuration conf, DistCpOptions options) {
    super(conf);
  }

  @Override
  public int run(String[] args) {
    Path source = new Path(args[args.length - 2]);
    Path target = new Path(args[args.length - 1]);
    // The real job's first line, by which launches are counted.
    Logger.getLogger(DistCp.class).info("Input Options: stand-in " + String.join(" ", args));
    try {
      FileSystem from = source.getFileSystem(getConf());
      copy(from, from.getFileStatus(source), target.getFileSystem(getConf()), target);
      return 0;
    } catch (IOException failure) {
      System.err.println("distcp: " + failure);
      return -999;
    }
  }

  private void copy(FileSystem from, FileStatus source, FileSystem to, Path target)
      throws IOException {
    if (source.isFile()) {
      FileUtil.copy(from, source.getPath(), to, target, false, true, getConf());
      return;
    }
    to.mkdirs(target);
    for (FileStatus child : from.listStatus(source.getPath())) {
      copy(from, child, to, new Path(target, child.getPath().getName()));
    }
  }
}
