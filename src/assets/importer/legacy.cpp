#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <glm/gtc/packing.hpp>

#include "assets/gltf/gltf.h"
#include "assets/importer/importer.h"

namespace diorama::assets::importer {
namespace {

/// Assimp is given its file as bytes, and may open no other.
struct NoFiles final : Assimp::IOSystem {
  bool Exists(const char* /*file*/) const override { return false; }
  char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* /*file*/, const char* /*mode*/) override { return nullptr; }
  void Close(Assimp::IOStream* /*file*/) override {}
};

vec3 vector_of(const aiVector3D& vector) {
  return {vector.x, vector.y, vector.z};
}

vec3 light_of(const aiMaterial& material, const char* key, unsigned type, unsigned index,
              float otherwise) {
  aiColor3D colour(otherwise);
  material.Get(key, type, index, colour);
  const auto linear = [](float value) {
    return srgb_to_linear(value >= 0 ? std::min(value, 1.0F) : 0);
  };
  return {linear(colour.r), linear(colour.g), linear(colour.b)};
}

class Converter {
 public:
  explicit Converter(const aiScene& scene) : scene_(scene) {}

  Model run() {
    for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials)) {
      model_.materials.push_back(material_of(*material));
    }
    std::vector<std::pair<const aiNode*, int>> nodes{{scene_.mRootNode, -1}};
    for (size_t next = 0; next < nodes.size(); ++next) {
      const auto [node, parent] = nodes[next];
      aiVector3D scale;
      aiQuaternion turn;
      aiVector3D position;
      node->mTransformation.Decompose(scale, turn, position);
      model_.nodes.push_back(
          {node->mName.C_Str(),
           parent,
           {vector_of(position), {turn.w, turn.x, turn.y, turn.z}, vector_of(scale)}});
      for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
        nodes.emplace_back(child, next);
      }
    }
    for (size_t index = 0; index < nodes.size(); ++index) {
      add_meshes(*nodes[index].first, model_.nodes[index]);
    }
    for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
      add_animation(*animation);
    }
    model_.measure();
    return std::move(model_);
  }

 private:
  static Material material_of(const aiMaterial& given) {
    float opacity = 1;
    int two_sided = 0;
    given.Get(AI_MATKEY_OPACITY, opacity);
    given.Get(AI_MATKEY_TWOSIDED, two_sided);
    Material material{.colour = {light_of(given, AI_MATKEY_COLOR_DIFFUSE, 1),
                                 opacity > 0 ? std::min(opacity, 1.0F) : 1},
                      .metallic = 0,
                      .roughness = 0.85F,
                      .double_sided = two_sided != 0};
    material.alpha_mode = material.colour.a < 1 ? AlphaMode::blend : AlphaMode::opaque;
    return material;
  }

  void add_bones(const aiMesh& mesh, Primitive& primitive, Skin& skin) const {
    std::vector<vec4> weights(mesh.mNumVertices, vec4(0));
    primitive.influences.resize(mesh.mNumVertices);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      for (const aiVertexWeight& pull : std::span(bone->mWeights, bone->mNumWeights)) {
        vec4& own = weights[pull.mVertexId];
        const auto slot = static_cast<int>(std::min_element(&own.x, &own.x + 4) - &own.x);
        own[slot] = pull.mWeight > 0 ? std::min(pull.mWeight, 1.0F) : 0;
        primitive.influences[pull.mVertexId].joints[slot] = skin.joints.size();
      }
      skin.joints.push_back(model_.node_named(bone->mName.C_Str()).value_or(0));
      skin.inverse_binds.push_back(glm::transpose(std::bit_cast<mat4>(bone->mOffsetMatrix)));
    }
    for (size_t vertex = 0; vertex < weights.size(); ++vertex) {
      if (const float sum = glm::dot(weights[vertex], vec4(1)); sum > 0) {
        primitive.influences[vertex].weights = glm::packUnorm<uint16_t>(weights[vertex] / sum);
      }
    }
  }

  static Primitive primitive_of(const aiMesh& mesh) {
    Primitive primitive{.material = mesh.mMaterialIndex};
    for (size_t index = 0; index < mesh.mNumVertices; ++index) {
      Vertex& vertex = primitive.vertices.emplace_back(vector_of(mesh.mVertices[index]));
      vertex.normal =
          mesh.HasNormals() ? unit_or(vector_of(mesh.mNormals[index]), vec3(0)) : vec3(0);
      if (mesh.HasTextureCoords(0) && within_reach(vector_of(mesh.mTextureCoords[0][index]))) {
        vertex.uv[0] = vector_of(mesh.mTextureCoords[0][index]);
      }
      if (mesh.HasVertexColors(0)) {
        const aiColor4D& colour = mesh.mColors[0][index];
        vertex.colour = glm::packUnorm<uint16_t>(
            vec4(srgb_to_linear(vec3(colour.r, colour.g, colour.b)), colour.a));
      }
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      primitive.indices.append_range(std::span(face.mIndices, face.mNumIndices == 3 ? 3 : 0));
    }
    return primitive;
  }

  void add_meshes(const aiNode& given, Node& node) {
    std::vector<Primitive> primitives;
    Skin skin;
    for (const unsigned index : std::span(given.mMeshes, given.mNumMeshes)) {
      const aiMesh& mesh = *scene_.mMeshes[index];
      if (Primitive primitive = primitive_of(mesh); !primitive.indices.empty()) {
        if (mesh.HasBones()) {
          add_bones(mesh, primitive, skin);
        }
        primitives.push_back(std::move(primitive));
      }
    }
    if (!primitives.empty()) {
      node.mesh = static_cast<int>(model_.meshes.size());
      model_.meshes.push_back(std::move(primitives));
    }
    if (!skin.joints.empty()) {
      node.skin = static_cast<int>(model_.skins.size());
      model_.skins.push_back(std::move(skin));
    }
  }

  void add_animation(const aiAnimation& given) {
    constexpr double usual_rate = 30;
    const double rate = given.mTicksPerSecond > 0 ? given.mTicksPerSecond : usual_rate;
    Animation animation{.name = given.mName.length != 0 ? given.mName.C_Str()
                                                        : std::to_string(model_.animations.size())};
    for (const aiNodeAnim* moved : std::span(given.mChannels, given.mNumChannels)) {
      const auto add = [&](Channel::Property property, const auto* keys, size_t count,
                           const auto& value_of) {
        const std::optional<uint32_t> node = model_.node_named(moved->mNodeName.C_Str());
        Channel channel{.node = node.value_or(0), .property = property};
        for (const auto& key : std::span(keys, node ? count : 0)) {
          const auto time = static_cast<float>(key.mTime / rate);
          const vec4 value = value_of(key.mValue);
          if (within_reach({time, glm::length(value), 0}) &&
              (channel.times.empty() || time > channel.times.back())) {
            channel.times.push_back(time);
            channel.values.push_back(value);
            animation.seconds = std::max(animation.seconds, time);
          }
        }
        if (!channel.times.empty()) {
          animation.channels.push_back(std::move(channel));
        }
      };
      const auto of_vector = [](const aiVector3D& value) { return vec4(vector_of(value), 0); };
      add(Channel::Property::translation, moved->mPositionKeys, moved->mNumPositionKeys, of_vector);
      add(Channel::Property::scale, moved->mScalingKeys, moved->mNumScalingKeys, of_vector);
      add(Channel::Property::rotation, moved->mRotationKeys, moved->mNumRotationKeys,
          [](const aiQuaternion& turn) { return vec4(turn.x, turn.y, turn.z, turn.w); });
    }
    model_.animations.push_back(std::move(animation));
  }

  const aiScene& scene_;
  Model model_;
};

Bytes frames_of(ByteView glb, const aiScene& scene) {
  Bytes frames;
  append_frame(frames, glb);
  for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
    aiString texture;
    material->GetTexture(aiTextureType_DIFFUSE, 0, &texture);
    append_frame(frames, bytes_of(std::string_view(texture.C_Str())));
  }
  return frames;
}

/// The text of an X file with a space after each comma that is not in a name.
std::string with_commas_spaced(std::string_view text) {
  std::string spaced;
  bool in_name = false;
  for (const char letter : text) {
    spaced += letter;
    in_name = letter != '\n' && in_name != (letter == '"');
    if (letter == ',' && !in_name) {
      spaced += ' ';
    }
  }
  return spaced;
}

}  // namespace

Result<Bytes> import_legacy(ByteView file, const std::string& kind) {
  Assimp::Importer importer;
  importer.SetIOHandler(new NoFiles);
  constexpr unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                             aiProcess_JoinIdenticalVertices | aiProcess_LimitBoneWeights |
                             aiProcess_TransformUVCoords | aiProcess_FlipUVs;
  const aiScene* scene = importer.ReadFileFromMemory(file.data(), file.size(), steps, kind.c_str());
  // Assimp takes "1,0" for one number, as some exporters mean it. Where the file means two, Assimp
  // runs out of numbers. A header such as "xof 0303txt 0032" marks an X file as text.
  constexpr size_t header_size = 16;
  if (scene == nullptr && kind == "x" && text_of(file).substr(0, header_size).contains("txt ")) {
    const std::string spaced = with_commas_spaced(text_of(file));
    scene = importer.ReadFileFromMemory(spaced.data(), spaced.size(), steps, kind.c_str());
  }
  if (scene == nullptr || scene->mRootNode == nullptr) {
    return fail("{}", importer.GetErrorString());
  }
  const Model model = Converter(*scene).run();
  if (!model.bounds.empty() &&
      !(within_reach(model.bounds.min) && within_reach(model.bounds.max))) {
    return fail("it has vertices that are not finite, or are impossibly far away");
  }
  return encode_glb(model).transform([&](const Bytes& glb) { return frames_of(glb, *scene); });
}

}  // namespace diorama::assets::importer
