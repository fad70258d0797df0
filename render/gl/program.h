#pragma once

#include <glm/fwd.hpp>
#include <initializer_list>
#include <string_view>

#include "render/gl/objects.h"

namespace spate::gl {

/// Shaders from resources/shaders, linked.
class Program {
 public:
  /// The fragment shader is the files joined in order. Both shaders start with `scene.glsl`.
  Program(std::string_view vertex_file, std::initializer_list<std::string_view> fragment_files);
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  void use() const;

  // These need the program in use, and ignore a uniform that it does not read.
  void set(const char* name, int value) const;
  void set(const char* name, float value) const;
  void set(const char* name, double value) const { set(name, static_cast<float>(value)); }
  void set(const char* name, const glm::vec2& value) const;
  void set(const char* name, const glm::vec3& value) const;
  void set(const char* name, const glm::mat4& value) const;
  void set(const char* name, const Texture& texture) const { set(name, texture.bind()); }

 private:
  Program();
  void attach(GLenum stage, std::initializer_list<std::string_view> files) const;
  GLint location(const char* name) const;

  GLuint id_;
};

}  // namespace spate::gl
