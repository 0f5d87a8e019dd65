// As much of zlib as minizip needs to unpack a file. Debian's zlib cannot be built for a browser from what its mirror
// serves, and Boost has the same in headers.
#include <boost/beast/zlib/inflate_stream.hpp>
#include <boost/crc.hpp>

// zlib's macros must not reach Boost's headers.
#include <zlib.h>

namespace {

using Inflater = boost::beast::zlib::inflate_stream;

Inflater* inflater_of(z_streamp stream) {
  return reinterpret_cast<Inflater*>(stream->state);
}

}  // namespace

int inflateInit2_(z_streamp strm, int /*windowBits*/, const char* /*version*/, int /*stream_size*/) {
  strm->state = reinterpret_cast<internal_state*>(new Inflater);
  strm->total_in = strm->total_out = 0;
  strm->msg = nullptr;
  return Z_OK;
}

int inflate(z_streamp strm, int /*flush*/) {
  namespace zlib = boost::beast::zlib;
  zlib::z_params flow{strm->next_in, strm->avail_in, strm->total_in, strm->next_out, strm->avail_out, strm->total_out};
  boost::beast::error_code trouble;
  inflater_of(strm)->write(flow, zlib::Flush::sync, trouble);
  strm->next_in += strm->avail_in - flow.avail_in;
  strm->next_out += strm->avail_out - flow.avail_out;
  strm->avail_in = static_cast<uInt>(flow.avail_in);
  strm->avail_out = static_cast<uInt>(flow.avail_out);
  strm->total_in = flow.total_in;
  strm->total_out = flow.total_out;
  if (trouble == zlib::error::end_of_stream) return Z_STREAM_END;
  if (trouble == zlib::error::need_buffers) return Z_BUF_ERROR;
  return trouble ? Z_DATA_ERROR : Z_OK;
}

int inflateEnd(z_streamp strm) {
  delete inflater_of(strm);
  return Z_OK;
}

uLong crc32(uLong crc, const Bytef* buf, uInt len) {
  // Boost starts from a remainder that is neither reflected nor inverted.
  boost::crc_32_type sum(__builtin_bitreverse32(~static_cast<std::uint32_t>(crc)));
  sum.process_bytes(buf, len);
  return sum.checksum();
}
