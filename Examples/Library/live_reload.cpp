// live_reload shader.comp [runs]
// Runs a compute shader on Vulkan and prints its buffer; then again whenever the shader or an include is saved.
#include <kiln/files.hpp>
#include <kiln/kiln.hpp>

#include <vulkan/vulkan.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace {

constexpr size_t valueCount = 8;

void check(VkResult result) {
    if (result < VK_SUCCESS) {
        std::fprintf(stderr, "a Vulkan call failed with %d\n", result);
        std::exit(1);
    }
}

/// The first device, with one storage buffer at binding 0.
class Gpu {
public:
    Gpu() {
        createDevice();
        createBuffer();
        createDescriptors();
    }
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu() {
        vkDestroyPipelineLayout(device_, pipelineLayout_, nullptr);
        vkDestroyDescriptorPool(device_, descriptorPool_, nullptr);
        vkDestroyDescriptorSetLayout(device_, setLayout_, nullptr);
        vkDestroyBuffer(device_, buffer_, nullptr);
        vkFreeMemory(device_, memory_, nullptr);
        vkDestroyCommandPool(device_, commandPool_, nullptr);
        vkDestroyDevice(device_, nullptr);
        vkDestroyInstance(instance_, nullptr);
    }

    /// Dispatches one workgroup.
    std::span<const uint32_t> run(std::span<const uint32_t> words) {
        const VkShaderModuleCreateInfo moduleInfo{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                                  words.size_bytes(), words.data()};
        VkComputePipelineCreateInfo pipelineInfo{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                                 .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                           .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                           .pName = "main"},
                                                 .layout = pipelineLayout_};
        VkPipeline pipeline{};
        check(vkCreateShaderModule(device_, &moduleInfo, nullptr, &pipelineInfo.stage.module));
        check(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &pipelineInfo, nullptr, &pipeline));
        dispatch(pipeline);
        vkDestroyPipeline(device_, pipeline, nullptr);
        vkDestroyShaderModule(device_, pipelineInfo.stage.module, nullptr);
        return {static_cast<const uint32_t*>(values_), valueCount};
    }

private:
    void createDevice() {
        const VkInstanceCreateInfo instanceInfo{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
        check(vkCreateInstance(&instanceInfo, nullptr, &instance_));
        uint32_t count = 1;
        check(vkEnumeratePhysicalDevices(instance_, &count, &physical_));
        check(count == 0 ? VK_ERROR_INCOMPATIBLE_DRIVER : VK_SUCCESS);

        // Queue family 0 can compute on the common drivers; an engine would ask.
        const float priority = 1;
        const VkDeviceQueueCreateInfo queueInfo{
            VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
        const VkDeviceCreateInfo deviceInfo{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queueInfo};
        check(vkCreateDevice(physical_, &deviceInfo, nullptr, &device_));
        vkGetDeviceQueue(device_, 0, 0, &queue_);
        const VkCommandPoolCreateInfo poolInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
        check(vkCreateCommandPool(device_, &poolInfo, nullptr, &commandPool_));
    }

    void createBuffer() {
        const VkBufferCreateInfo bufferInfo{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0,
                                            valueCount * sizeof(uint32_t), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
        check(vkCreateBuffer(device_, &bufferInfo, nullptr, &buffer_));
        VkMemoryRequirements needs;
        vkGetBufferMemoryRequirements(device_, buffer_, &needs);
        VkPhysicalDeviceMemoryProperties memory;
        vkGetPhysicalDeviceMemoryProperties(physical_, &memory);

        // Vulkan guarantees that such a type exists.
        constexpr VkMemoryPropertyFlags mappable =
            VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        uint32_t type = 0;
        while ((needs.memoryTypeBits >> type & 1) == 0 ||
               (memory.memoryTypes[type].propertyFlags & mappable) != mappable)
            ++type;
        const VkMemoryAllocateInfo memoryInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
        check(vkAllocateMemory(device_, &memoryInfo, nullptr, &memory_));
        check(vkBindBufferMemory(device_, buffer_, memory_, 0));
        check(vkMapMemory(device_, memory_, 0, VK_WHOLE_SIZE, 0, &values_));
    }

    void createDescriptors() {
        constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        const VkDescriptorSetLayoutBinding binding{0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT};
        const VkDescriptorSetLayoutCreateInfo setInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
                                                      1, &binding};
        check(vkCreateDescriptorSetLayout(device_, &setInfo, nullptr, &setLayout_));
        const VkPipelineLayoutCreateInfo layoutInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1,
                                                    &setLayout_};
        check(vkCreatePipelineLayout(device_, &layoutInfo, nullptr, &pipelineLayout_));

        const VkDescriptorPoolSize size{type, 1};
        const VkDescriptorPoolCreateInfo poolInfo{
            VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size};
        check(vkCreateDescriptorPool(device_, &poolInfo, nullptr, &descriptorPool_));
        const VkDescriptorSetAllocateInfo allocation{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                                     descriptorPool_, 1, &setLayout_};
        check(vkAllocateDescriptorSets(device_, &allocation, &set_));
        const VkDescriptorBufferInfo range{buffer_, 0, VK_WHOLE_SIZE};
        const VkWriteDescriptorSet write{
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set_, 0, 0, 1, type, nullptr, &range};
        vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }

    void dispatch(VkPipeline pipeline) {
        const VkCommandBufferAllocateInfo allocation{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                                     commandPool_, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        const VkMemoryBarrier toHost{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT};
        VkCommandBuffer commands{};
        check(vkAllocateCommandBuffers(device_, &allocation, &commands));
        check(vkBeginCommandBuffer(commands, &begin));
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelineLayout_, 0, 1, &set_, 0, nullptr);
        vkCmdDispatch(commands, 1, 1, 1);
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toHost,
                             0, nullptr, 0, nullptr);
        check(vkEndCommandBuffer(commands));

        const VkSubmitInfo submission{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        check(vkQueueSubmit(queue_, 1, &submission, VK_NULL_HANDLE));
        check(vkQueueWaitIdle(queue_));
        vkFreeCommandBuffers(device_, commandPool_, 1, &commands);
    }

    VkInstance instance_{};
    VkPhysicalDevice physical_{};
    VkDevice device_{};
    VkQueue queue_{};
    VkCommandPool commandPool_{};
    VkBuffer buffer_{};
    VkDeviceMemory memory_{};
    void* values_ = nullptr;
    VkDescriptorSetLayout setLayout_{};
    VkPipelineLayout pipelineLayout_{};
    VkDescriptorPool descriptorPool_{};
    VkDescriptorSet set_{};
};

void waitForChange(const std::vector<std::string>& paths, kiln::FileCache& asCompiled) {
    const auto isUnchanged = [&](const std::string& path) {
        return kiln::stampOf(path) == asCompiled.read(path).stamp;
    };
    while (std::ranges::all_of(paths, isUnchanged))
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

} // namespace

int main(int argc, char** argv) {
    if (argc < 2) {
        std::fputs("usage: live_reload shader.comp [runs]\n", stderr);
        return 1;
    }
    const std::string path = argv[1];
    long runsLeft = argc > 2 ? std::strtol(argv[2], nullptr, 10) : -1;

    Gpu gpu;
    kiln::Compiler compiler;
    for (;;) {
        kiln::FileCache files;
        kiln::FileIncluder includer(files, {});
        kiln::Result result = compiler.compile({path, files.read(path).bytes, kiln::Stage::Compute}, {}, &includer);
        std::fputs(kiln::formatDiagnostics(result.diagnostics).c_str(), stdout);
        if (result) {
            for (const uint32_t value : gpu.run(result.words()))
                std::printf("%u ", value);
            std::puts("");
            if (--runsLeft == 0)
                return 0;
        }
        std::fflush(stdout);
        result.dependencies.push_back(path);
        waitForChange(result.dependencies, files);
    }
}
